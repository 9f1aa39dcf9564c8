"""The pages and forms. A view parses, calls one service and renders."""
