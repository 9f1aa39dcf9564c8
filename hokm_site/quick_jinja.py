"""Jinja, without some costs that a table would pay for every viewer on every move."""

from collections.abc import Callable, MutableMapping
from functools import lru_cache, partial
from types import FunctionType
from typing import Any

import jinja2
from django.utils import translation
from jinja2.compiler import CodeGenerator, Frame
from jinja2.nodes import EvalContext, Expr, Output
from jinja2.runtime import Context, Macro
from markupsafe import Markup, escape

from common.language import get_language


class _Context(Context):
    def call(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        """Jinja would first search each callable, twice, for a wish to be passed something."""
        if function is _gettext or type(function) is Macro:
            args = (self.eval_ctx, *args)
        elif type(function) not in _PLAIN or hasattr(function, "jinja_pass_arg"):
            return super().call(function, *args, **kwargs)
        kwargs.pop("_block_vars", None)
        kwargs.pop("_loop_vars", None)
        return function(*args, **kwargs)


class _Generator(CodeGenerator):
    def _output_child_pre(self, node: Expr, frame: Frame, finalize: Any) -> None:
        if frame.eval_ctx.autoescape and not frame.eval_ctx.volatile and finalize.src is None:
            self.write("environment.escaped(")
        else:
            super()._output_child_pre(node, frame, finalize)

    def visit_Output(self, node: Output, frame: Frame) -> None:
        """Yield a run of output once. Each yield climbs through every enclosing block."""
        if frame.buffer is not None or frame.require_output_check or len(node.nodes) == 1:
            super().visit_Output(node, frame)
            return
        self.buffer(frame)
        super().visit_Output(node, frame)
        self.writeline(f"yield concat({frame.buffer})")
        frame.buffer = None


class Environment(jinja2.Environment):
    code_generator_class = _Generator
    context_class = _Context

    @staticmethod
    def escaped(value: object) -> str:
        """As `escape`, which builds a new `Markup` even when there is nothing to escape."""
        if type(value) is Markup or (type(value) is str and value.isalnum()):
            return value
        return str(value) if type(value) in (int, jinja2.Undefined) else escape(value)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A copy, where Jinja has a chain of mappings that is slow to walk."""
        return {**self.globals, "_": _gettext, **(d or {})}


@jinja2.pass_eval_context
def _gettext(context: EvalContext, message: str, /, **names: Any) -> str:
    """As Jinja's new-style `_`, which copies the whole context for each call within a block."""
    pattern, plain = _translated(message, get_language(), context.autoescape)
    return pattern % names if plain is None else plain


@lru_cache(maxsize=4096)
def _translated(message: str, language: str, is_html: bool) -> tuple[str, str | None]:
    text = translation.gettext(message)
    pattern = Markup(text) if is_html else text
    return pattern, None if "%" in text else pattern


_PLAIN = {FunctionType, partial, type(_translated)}
