"""Makes small wheels for tests."""

import zipfile


def write_wheel(folder, name, files, tag="py3-none-any", requires=()):
    path = folder / f"{name}-1.0-{tag}.whl"
    metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n"
    metadata += "".join(f"Requires-Dist: {other}\n" for other in requires)
    information = {"METADATA": metadata, "WHEEL": f"Wheel-Version: 1.0\nTag: {tag}\n", "RECORD": ""}
    with zipfile.ZipFile(path, "w") as wheel:
        for file, text in information.items():
            wheel.writestr(f"{name}-1.0.dist-info/{file}", text)
        for file, text in files.items():
            wheel.writestr(file, text)
    return path
