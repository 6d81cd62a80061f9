"""Builds the site in dist/: converts the digits, pretrains, packs the runtime, bundles the page."""

import argparse
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent / "py"))

from assets import course_file, data, runtime, start  # noqa: E402
from logitlab import LabError  # noqa: E402


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mat", type=Path, help="build on this file's X and y, e.g. ex3data1.mat")
    parser.add_argument("--write-mat", type=Path, help="only write the course's ex3data1.mat here")
    parser.add_argument("--write-package", action="store_true", help="only remake py/logitlab/data")
    parser.add_argument("--serve", action="store_true", help="serve the site once it is built")
    options = parser.parse_args()

    if options.write_mat:
        course_file.write(options.write_mat)
    elif options.write_package:
        data.write_package()
    else:
        data.write_site(course_file.read(options.mat) if options.mat else None)
        start.pretrain()
        runtime.pack()
        runtime.vite("build")
        if options.serve:
            runtime.vite("preview")


if __name__ == "__main__":
    try:
        main()
    except LabError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
