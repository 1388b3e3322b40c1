"""Brings Python to the point from which every run of a script starts.

The preloaded native server takes its snapshot there and puts all memory back after each run, so
nothing is undone here. This runs as `python -c`, with the script as its argument.
"""

import atexit
import gc
import io
import os
import sys

ARGUMENTS, REPLIES, FALLBACK, SIGSYS = 197, 199, 3, 31

# A run should find no module loaded that a new process would lack.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType

# Importing these reads no input and prints nothing. Any other is imported anew by each run.
SAFE_TO_PRELOAD = """
    __future__ abc argparse array ast base64 bisect cmath collections contextlib copy dataclasses
    datetime decimal enum fileinput fractions functools graphlib hashlib heapq inspect itertools
    json math mmap numbers operator pathlib pprint queue random re resource statistics string
    struct textwrap threading time traceback types typing unittest warnings
    atcoder bitarray more_itertools mpmath networkx numpy scipy sortedcontainers sympy
"""


def fall_back(reason: str) -> None:
    text = reason.encode()[:255]
    os.write(REPLIES, bytes([FALLBACK, 0, 0, len(text)]) + bytes(8) + text)
    os._exit(1)


class Imports:
    """The import statements of a script, and every name that it uses."""

    def __init__(self, code: "CodeType") -> None:
        # Each is a module and what is taken from it. Every run carries out the sure ones.
        self.sure: list[tuple[str, tuple[str, ...]]] = []
        self.unsure: list[tuple[str, tuple[str, ...]]] = []
        self.names: set[str] = set()
        self.add(code, self.sure)

    def add(self, code: "CodeType", found: "list[tuple[str, tuple[str, ...]]]") -> None:
        import dis

        self.names.update(code.co_names)
        level = members = None
        for instruction in dis.get_instructions(code):
            if instruction.opcode in dis.hasjrel or instruction.opcode in dis.hasjabs:
                found = self.unsure
            if instruction.opname == "IMPORT_NAME" and level == 0:
                found.append((instruction.argval, tuple(members or ())))
            if instruction.opname != "EXTENDED_ARG":
                level, members = members, instruction.argval
        for inner in code.co_consts:
            if isinstance(inner, type(code)):
                self.add(inner, self.unsure)


def load(name: str, members: "tuple[str, ...]" = ()) -> "set[str]":
    """Returns the modules that are new."""
    before = set(sys.modules)
    if name.partition(".")[0] in SAFE_TO_PRELOAD.split():
        try:
            __import__(name, fromlist=members)
        except ImportError:
            return set()
    return set(sys.modules) - before


def preload(imports: Imports, folder: str) -> None:
    before = set(sys.modules)
    for name, members in imports.sure:
        load(name, members)
    # `import a.b` gives the script the whole package, with every submodule that anyone has loaded.
    statements = imports.sure + imports.unsure
    packages = {name.partition(".")[0] for name, members in statements if not members}
    for name, members in [(package, ()) for package in sorted(packages)] + imports.unsure:
        new = load(name, members)
        for module in new:
            package, *parts = module.split(".")
            if package in packages and package not in new and imports.names.issuperset(parts):
                fall_back("only some of its runs may import " + module)
    for name in set(sys.modules) - before:
        path = getattr(sys.modules[name], "__file__", None) or ""
        if path.startswith(os.path.join(folder, name.partition(".")[0])):
            fall_back("a file beside it has the name of the module " + name)
    if len(os.listdir("/proc/self/task")) > 1:
        # Numerical libraries end their threads before a fork, and start them again on demand.
        if os.fork() == 0:
            os._exit(0)
        os.wait()
    for _ in range(1000):
        if len(os.listdir("/proc/self/task")) == 1:
            return
        __import__("time").sleep(0.001)
    fall_back("a module that it imports starts threads")


def prepare(path: str) -> "tuple[CodeType, ModuleType, bool]":
    """Returns the script's code and module, and whether a run may skip Python's own ending."""
    with open(path, "rb") as file:
        source = file.read()
    code = compile(source, path, "exec", dont_inherit=True)
    before = set(sys.modules)
    imports = Imports(code)
    for name in set(sys.modules) - before:
        del sys.modules[name]
    folder = os.path.dirname(os.path.realpath(path))
    if sys.path[0] == "":
        sys.path[0] = folder
    if b"sys.path" not in source:
        preload(imports, folder)

    main = type(sys)("__main__")
    loader = sys.modules["_frozen_importlib_external"].SourceFileLoader("__main__", path)
    vars(main).update(__loader__=loader, __annotations__={})
    vars(main).update(__builtins__=sys.modules["builtins"], __file__=path, __cached__=None)
    sys.modules["__main__"] = main
    # Leaves the allocator a spare arena, so that a small run need not map one of its own.
    [bytes(400) for _ in range(5000)]
    gc.collect()
    # PyPy's own ending is quick, and what C code has buffered is written only by a real one.
    if not hasattr(gc, "freeze") or b"ctypes" in source or b"cffi" in source:
        return code, main, False
    gc.freeze()
    return code, main, True


def begin_run(path: str) -> None:
    arguments = os.pread(ARGUMENTS, 32 << 10, 0)
    sys.argv[:] = [path, *map(os.fsdecode, arguments.split(b"\0")[:-1])]
    for name in ("random", "numpy.random"):
        if name in sys.modules:
            sys.modules[name].seed()


def ends_quietly(thing: object) -> bool:
    """Whether nothing can come of this object's finalizer."""
    kind = type(thing)
    if kind.__name__ == "generator":
        code = getattr(thing, "gi_code")  # noqa: B009
        return code.co_name == "<genexpr>" or getattr(code, "co_exceptiontable", None) == b""
    if not isinstance(thing, io.IOBase):
        return False
    if kind.__module__ == "_io":
        if kind in (io.BytesIO, io.StringIO) or thing.closed or not thing.writable():
            return True
    elif any(getattr(kind, name) is not getattr(io.IOBase, name) for name in ("close", "__del__")):
        return False
    # Files and wrappers in the place of the standard streams have just been flushed.
    layers: list[object] = [sys.stdin, sys.stdout]
    for name in ("buffer", "raw"):
        layers += [getattr(layer, name, None) for layer in layers]
    return any(thing is layer for layer in layers)


def end_run_quickly(status: int) -> None:
    """Taking the modules apart costs more than most runs, and shows only through finalizers."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()
    made = gc.get_objects()
    finalized = {kind for kind in set(map(type, made)) if hasattr(kind, "__del__")}
    if not finalized or all(ends_quietly(thing) for thing in made if type(thing) in finalized):
        exit_now(status & 255)


def serve() -> object:
    path = sys.argv[-1]
    code, main, may_end_quickly = prepare(path)
    os.kill(os.getpid(), SIGSYS)
    begin_run(path)
    status: object = None
    try:
        try:
            exec(code, vars(main))  # noqa: S102
        except SystemExit as request:
            status = request.code
        if may_end_quickly and (status is None or isinstance(status, int)):
            end_run_quickly(int(status or 0))
    except BaseException:  # noqa: BLE001
        # A traceback would show the server, so a new process gets to tell of this.
        abort()
    if may_end_quickly:
        gc.unfreeze()
    return status


# A script may replace anything in `builtins` and `os`, so the server holds on to the originals.
exit_now, abort, server = os._exit, os.abort, sys.modules["__main__"]
globals().update((name, thing) for name, thing in vars(__builtins__).items() if name[0] != "_")
raise SystemExit(serve())
