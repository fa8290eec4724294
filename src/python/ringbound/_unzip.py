"""Unpacks an archive for `grade`: see batch/grade/downloads.cpp. Prints the room that is left."""

from __future__ import annotations

import contextlib
import os
import shutil
import sys
import zipfile

NAMES_ARE_UTF_8 = 0x800


def parts_of(member: zipfile.ZipInfo) -> list[str]:
    name = member.filename
    if not member.flag_bits & NAMES_ARE_UTF_8:
        # Canvas and macOS write UTF-8 without saying so.
        with contextlib.suppress(UnicodeError):
            name = name.encode("cp437").decode()
    parts = name.replace("\\", "/").split("/")
    if not parts[0] or ".." in parts:
        raise ValueError(f"the name {name!r} leads out of its folder")
    return parts


def unpack(archive: zipfile.ZipFile, folder: str, most_bytes: int, most_files: int) -> None:
    members = [(member, parts_of(member)) for member in archive.infolist()]
    # zipfile reads no more of a member than its stated size.
    size = sum(member.file_size for member, _ in members)
    if size > most_bytes or len(members) > most_files:
        raise ValueError(
            f"it is too large, with {size:,} bytes in {len(members):,} files, where there is room "
            f"for {most_bytes:,} in {most_files:,}. If you trust it, unpack it yourself"
        )
    os.makedirs(folder)
    for member, parts in members:
        path = os.path.join(folder, *parts)
        os.makedirs(os.path.dirname(path), exist_ok=True)
        if parts[-1]:
            # A link becomes a plain file, and no file takes the place of another.
            with archive.open(member) as packed, open(path, "xb") as file:
                shutil.copyfileobj(packed, file)
    print(most_bytes - size, most_files - len(members))


def main(path: str, folder: str, most_bytes: str, most_files: str) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    try:
        with zipfile.ZipFile(path) as archive:
            unpack(archive, folder, int(most_bytes), int(most_files))
    except FileExistsError as error:
        sys.exit(f"it has two files named {os.path.relpath(error.filename, folder)!r}")
    except Exception as error:  # A damaged archive raises errors of many kinds.
        sys.exit(str(error))


if __name__ == "__main__":
    main(*sys.argv[1:])
