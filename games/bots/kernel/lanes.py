"""A row of the network as one value, which the processor keeps in its vector registers."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

WIDTH = 32
_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)


class _Lanes(types.Type):  # type: ignore[misc]
    pass


class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


register_model(_Lanes)(_LanesModel)
_LANES = _Lanes(name="Lanes")


def _row(typing: Any, matrix: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        data = context.make_array(matrix)(context, builder, args[0]).data
        rows = builder.bitcast(data, _VECTOR.as_pointer())
        return builder.load(builder.gep(rows, [args[1]]), align=4)

    return _LANES(matrix, types.int64), emit


def _add(typing: Any, left: Any, right: Any) -> Any:
    return _LANES(left, right), lambda _, builder, __, args: builder.fadd(*args)


def _rectified_dot(typing: Any, left: Any, right: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        zero = _VECTOR(None)
        rectified = builder.select(builder.fcmp_ordered(">", args[0], zero), args[0], zero)
        terms, size = builder.fmul(rectified, args[1]), WIDTH
        # Adding halves in a fixed order gives the same sum on every processor.
        while size := size // 2:
            places = ir.VectorType(ir.IntType(32), size)
            low, high = (
                builder.shuffle_vector(terms, terms, places(list(range(start, start + size))))
                for start in (0, size)
            )
            terms = builder.fadd(low, high)
        return builder.extract_element(terms, ir.IntType(32)(0))

    return types.float32(left, right), emit


row = intrinsic(_row)
add = intrinsic(_add)
rectified_dot = intrinsic(_rectified_dot)
