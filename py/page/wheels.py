"""Installs file readers from wheels that the worker has put in the file system."""


async def install(paths: list[str]) -> None:
    import micropip

    await micropip.install([f"emfs:{path}" for path in paths], deps=False)
