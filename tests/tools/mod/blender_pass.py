"""Imports glTF files into Blender and exports each again over itself, with Blender's default settings.

Usage: blender --background --factory-startup --python blender_pass.py -- [--merge] FILE...

With --merge, Merge Vertices is ticked for the import.
"""

import importlib
import sys


def main() -> None:
    # These modules exist only inside Blender, so a type checker cannot follow a plain import of them.
    bpy = importlib.import_module("bpy")
    # The importer of Blender 3.4 uses a name that NumPy 1.24 removed.
    vars(importlib.import_module("numpy")).setdefault("bool", bool)

    arguments = sys.argv[sys.argv.index("--") + 1:]
    for path in (argument for argument in arguments if argument != "--merge"):
        # What is left of earlier files keeps its names, so Blender adds .001 to the new ones, as in a real session.
        bpy.ops.object.select_all(action="SELECT")
        bpy.ops.object.delete()
        bpy.ops.import_scene.gltf(filepath=path, merge_vertices="--merge" in arguments)
        bpy.ops.export_scene.gltf(filepath=path)


main()
