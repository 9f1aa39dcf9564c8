"""A row of the network as one value, which the processor keeps in its vector registers."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

from games.bots.kernel.compiling import inner

WIDTH = 32
_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)


class _Lanes(types.Type):  # type: ignore[misc]
    pass


class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


register_model(_Lanes)(_LanesModel)
_LANES = _Lanes(name="Lanes")


def _address(context: Any, builder: Any, kind: Any, matrix: Any, index: Any) -> Any:
    data = context.make_array(kind)(context, builder, matrix).data
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [index])


def _row(typing: Any, matrix: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, matrix, *args), align=4)

    return _LANES(matrix, types.int64), emit


def _add(typing: Any, left: Any, right: Any) -> Any:
    return _LANES(left, right), lambda _, builder, __, args: builder.fadd(*args)


def _store(typing: Any, matrix: Any, index: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[2], _address(context, builder, matrix, *args[:2]), align=4)
        return context.get_dummy_value()

    return types.none(matrix, types.int64, lanes), emit


def _scaled(typing: Any, lanes: Any, factor: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), args[1], ir.IntType(32)(0))
        everywhere = ir.VectorType(ir.IntType(32), WIDTH)(None)
        return builder.fmul(args[0], builder.shuffle_vector(first, first, everywhere))

    return _LANES(lanes, types.float32), emit


def _positives(typing: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        flags = builder.fcmp_ordered(">", args[0], _VECTOR(None))
        return builder.zext(builder.bitcast(flags, ir.IntType(WIDTH)), ir.IntType(64))

    return types.int64(lanes), emit


def _where_positive(typing: Any, gate: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        zero = _VECTOR(None)
        return builder.select(builder.fcmp_ordered(">", args[0], zero), args[1], zero)

    return _LANES(gate, lanes), emit


def _dot(typing: Any, left: Any, right: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        terms, size = builder.fmul(*args), WIDTH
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
store = intrinsic(_store)
add = intrinsic(_add)
scaled = intrinsic(_scaled)
positives = intrinsic(_positives)
"""A bit for each lane that is above zero."""
where_positive = intrinsic(_where_positive)
"""The second value's lanes where the first's are above zero, and zero elsewhere."""
dot = intrinsic(_dot)


@inner
def rectified_dot(left: Any, right: Any) -> Any:
    return dot(where_positive(left, left), right)
