"""What gpusteps takes as an array, and what it refuses."""

from array import ArrayType
from collections import UserString
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeGuard

import numpy as np

from . import exchange
from .device_array import DeviceArray
from .views import Array, DeviceView, is_writeable

if TYPE_CHECKING:
    from .engine import Engine

_FLAT_SEQUENCES = (str, UserString, bytes, bytearray, memoryview, range, ArrayType)


def _can_hold_arrays(value: object) -> TypeGuard[Sequence[object]]:
    return isinstance(value, Sequence) and not isinstance(value, _FLAT_SEQUENCES)


def refuse_mask(name: str, value: object) -> None:
    """NumPy drops a mask when it converts an array or a sequence of them, and says nothing."""
    if _can_hold_arrays(value):
        for item in value:
            refuse_mask(name, item)
    # The mask of a structured array has fields too, so look at its bytes.
    elif isinstance(value, np.ndarray) and b"\1" in np.ma.getmask(value).tobytes():
        raise TypeError(
            f"{name} has masked elements, and a device would compute with the values under the "
            f"mask: choose what to put there, as in {name}.filled(0)"
        )


def _require_cuda(name: str, engine: "Engine") -> None:
    if engine.device.track != "cuda":
        raise TypeError(
            f"{name} is in a CUDA device's memory, and this engine runs on {engine.device.track}: "
            "use Engine('cuda'), or bring the array to the host with .cpu() or .get()"
        )


def _view_of(name: str, value: object, engine: "Engine") -> Array:
    if isinstance(value, DeviceArray):
        if value.engine is not engine:
            raise ValueError(
                f"{name} belongs to another engine ({value.engine.backend}): "
                f"use {name}.engine, or copy it to this one with engine.asarray({name})"
            )
        return value._array
    facts = getattr(value, "__cuda_array_interface__", None)
    if facts is not None:
        _require_cuda(name, engine)
        return exchange.from_cuda_interface(name, value, facts)
    device = None if hasattr(value, "__array__") else exchange.dlpack_device(value)
    if device in (exchange.CUDA, exchange.CUDA_MANAGED):
        _require_cuda(name, engine)
    if device in (exchange.CUDA, exchange.CUDA_MANAGED, exchange.CPU, exchange.CUDA_PINNED):
        return exchange.from_dlpack(engine._native, name, value)

    array = np.asanyarray(value)
    if device is not None and array.dtype == object:
        raise TypeError(
            f"{name} is on a device that this engine cannot reach (DLPack's type {device}): "
            "bring it to the host first"
        )
    refuse_mask(name, value if _can_hold_arrays(value) else array)
    return np.asarray(array)


def as_array(name: str, value: object, engine: "Engine", is_written: bool = False) -> Array:
    """Never copies an array, and never changes its type."""
    array = value if type(value) is np.ndarray else _view_of(name, value, engine)
    if not is_written:
        return array
    was_copied = isinstance(array, np.ndarray) and array.flags.owndata and array is not value
    if was_copied and array.size > 0:  # the result would be lost with the copy
        raise TypeError(f"{name} is written to, so it must be an array, not {type(value).__name__}")
    if not is_writeable(array):
        raise ValueError(f"{name} is written to, but it is read-only: pass a copy")
    return array


def require_dtype(name: str, array: Array, dtype: np.dtype[Any]) -> None:
    if array.dtype == dtype or (
        array.dtype.kind == dtype.kind and array.dtype.newbyteorder() == dtype
    ):
        return
    conversion = f"numpy.asarray({name}, dtype=numpy.{dtype}) or {name}.astype(numpy.{dtype})"
    if isinstance(array, DeviceView):
        conversion = (
            f"{name}.astype(cupy.{dtype}), {name}.to(torch.{dtype}) "
            f"or gpusteps.asarray({name}, numpy.{dtype})"
        )
    raise TypeError(f"{name} is {array.dtype}, and must be {dtype}: convert it with {conversion}")
