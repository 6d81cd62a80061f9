"""Installs file readers from wheels that the worker has put in the file system."""

from . import stand_ins

stand_ins.replace_all()  # at import, as a coroutine cannot even begin without the event loop


async def install(paths: list[str]) -> None:
    import micropip

    await micropip.install([f"emfs:{path}" for path in paths], deps=False)
