"""Looking back: matches, figures and replays. Only finished hands and files come here."""
