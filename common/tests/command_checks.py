"""Whether a command is alive: whether the program that would run it accepts its words.

Nothing is built or computed. A word in capitals (NN, DIR, MxNxK) or in <angles> is a placeholder
for any value. So is a name that the reader is to create, once its page has listed it in
`<!-- placeholders: my_step 08 -->`.
To show a command that is meant to be refused, use a `text` fence.
"""

import contextlib
import functools
import io
import os
import re
import shlex
import subprocess
from types import SimpleNamespace

from coursekit import cli, exercises
from coursekit.errors import UsageError
from gpusteps_testing import BUILD, CHAPTERS, ROOT, missing, require_tool
from shell_commands import ASSIGNMENT, simple_commands

PLACEHOLDER = re.compile(
    r"(?<![\w$])(?<!\s-)"  # but not $NAME or -D
    r"(MxNxK|NN_name|[A-Z]+(\|[A-Z]+)*|<[a-z]+>|\.\.\.)"
    r"(?![\w=])"
)
ANY = "001"  # stands in for a placeholder, and is a number, a size and a path alike

BACKENDS = sorted(path.stem for path in ROOT.glob("common/cmake/backends/*.cmake"))
# Steps that a build lacks without their library
VENDORS = ["cublas", "cublaslt", "openblas", "accelerate"]
# By their tasks, which are all that a handout keeps of the exercises that it leaves out.
EXERCISES = [
    SimpleNamespace(name=task.parent.name, chapter=task.parents[2].name)
    for task in ROOT.glob("[0-9][0-9]_*/exercises/*/README.md")
]
OUR_FILE = re.compile(r"(\./)?(\d\d_\w+|common|docs|\.ci)/")
OUR_VARIABLE = re.compile(r"(GPUSTEPS|SIMCC|TUNED|COURSE)_\w+")
# These need a GPU, and have no backend in their names.
BENCHMARKS = [source.stem for source in ROOT.glob("[0-9][0-9]_*/*/bench/*.c")]


class DeadCommand(Exception):
    pass


def require(condition, fault):
    if not condition:
        raise DeadCommand(fault)


@functools.cache
def output_of(*command):
    """Of a command that must succeed."""
    environment = {**os.environ, "LC_ALL": "C", "MAKEFLAGS": ""}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    require(done.returncode == 0, done.stderr.strip())
    return done.stdout


@functools.cache
def variables_in_sources():
    folders = ["common", *CHAPTERS]
    files = [ROOT / "Makefile", ROOT / "CMakeLists.txt"]
    files += [file for name in folders for file in (ROOT / name).rglob("*.*") if file.is_file()]
    sources = [f for f in files if f.suffix not in (".md", ".pyc") and "test_docs" not in f.name]
    text = "\n".join(source.read_text(errors="replace") for source in sources)
    return {match[0] for match in OUR_VARIABLE.finditer(text)}


def check_variable(name):
    require(not OUR_VARIABLE.match(name) or name in variables_in_sources(), f"nothing reads {name}")


def check_file(word):
    if OUR_FILE.match(word) and ANY not in word:
        require(any(ROOT.glob(word.rstrip("/"))), f"there is no file {word}")


def check_exercise(name):
    if name != ANY:
        try:
            exercises.select(EXERCISES, name)
        except UsageError as error:
            raise DeadCommand(error) from None


def built_program(*names):
    built = (BUILD / "bin" / name for name in names)
    return next(filter(os.path.exists, built), None) or missing(f"{names[-1]} in {BUILD}/bin")


def check_chapter(chapter, backend, arguments):
    """Without a backend, a lesson means CUDA. Where one is not built, its simulator stands in."""
    require(backend in (*BACKENDS, "", ANY), f"there is no backend {backend}")
    require(chapter in (*CHAPTERS, ANY), f"there is no chapter {chapter}")
    if not arguments:
        return
    if chapter == ANY:
        faults = [fault_of(check_chapter, name, backend, arguments) for name in CHAPTERS]
        return require(not all(faults), faults[-1])
    backend = backend if backend in BACKENDS else "cuda"
    program = built_program(f"{chapter}-{backend}", f"{chapter}-{backend}-sim")
    steps = [line.split()[0] for line in output_of(program, "--list").splitlines()]
    words, others = iter(" ".join(arguments).replace("--step=", "--step ").split()), []
    for word in words:
        if word == "--step":
            step = next(words, "without a name")
            require(step in (*steps, *VENDORS, ANY), f"{program.name} has no step {step}")
        else:
            others.append(word)
    output_of(program, *others, "--list")


def check_make(arguments):
    settings = dict(word.split("=", 1) for word in arguments if ASSIGNMENT.match(word))
    known = re.findall(r"^(\w+) \?=", (ROOT / "Makefile").read_text(), re.MULTILINE)
    for name in settings:
        is_known = name in (*known, "CC", "CXX") or name in variables_in_sources()
        require(is_known, f"nothing reads {name}")
    check_cmake(shlex.split(settings.get("CMAKE_FLAGS", "")))
    backend, passed_on = settings.get("BACKEND", ""), shlex.split(settings.get("ARGS", ""))
    check_chapter(ANY, backend, [])
    targets = [word for word in arguments if "=" not in word and not word.startswith("-")]
    for target in targets or ["all"]:
        if target == ANY:
            check_chapter(ANY, backend, passed_on)
            continue
        plan = output_of("make", "--dry-run", target)
        require("Nothing to be done" not in plan, f"{target} is a file, and no target")
        if target.startswith("check-"):
            check_course(["check", target.removeprefix("check-"), *passed_on])
        for chapter in CHAPTERS:
            if target in ("all", chapter, chapter[:2]):
                check_chapter(chapter, backend, passed_on)


def parse_course(arguments):
    """The options if they parse, and what the parser said."""
    said = io.StringIO()
    with contextlib.redirect_stdout(said), contextlib.redirect_stderr(said):
        try:
            return cli.make_parser().parse_args(arguments), ""
        except SystemExit:
            return None, said.getvalue()


def check_trace(options):
    chapter = next((name for name in CHAPTERS if options.what in (name, name[:2])), None)
    if chapter:
        given = {"--step": options.step, "--size": options.size}
        words = [word for name, value in given.items() if value for word in (name, value)]
        check_chapter(chapter, options.track or "", words)
    elif "." not in options.what:  # or it is the reader's own file
        check_exercise(options.what)


def check_course(arguments, is_inline=False):
    options, said = parse_course(arguments)
    if options and options.command == "trace":
        check_trace(options)
    elif options and not getattr(options, "exercises", None):  # those are the instructor's own
        for name in [getattr(options, "what", None), *(getattr(options, "only", None) or [])]:
            check_exercise(name)
    error = said.partition(": error: ")[2].strip()
    if f"invalid choice: '{ANY}'" in error or (is_inline and "required" in error):
        known = re.findall(r"--[\w-]+", parse_course([arguments[0], "--help"])[1])
        for word in arguments:  # the parser stopped before it had seen them all
            require(not word.startswith("--") or word in known, f"there is no option {word}")
    else:
        require(not error, error)


def check_cmake(arguments):
    for word in arguments:
        if word.startswith("-D"):
            check_variable(re.split("[:=]", word[2:])[0])


def check_words(words, is_inline):
    program, *arguments = words
    name = program.removeprefix("./").removeprefix("build/bin/")
    # What stands before one of our programs is a tool that runs it, as ncu does.
    inner = next((i for i, word in enumerate(arguments) if "build/bin/" in word), None)
    if inner is not None and not name.startswith("python"):
        check_words(arguments[inner:], is_inline)
        arguments = arguments[:inner]
    if name == "make":
        check_make(arguments)
    elif name == "course":
        check_course(arguments, is_inline)
    elif name == "cmake":
        check_cmake(arguments)
    elif name == "simcc" and arguments:
        output_of(built_program("simcc"), *arguments, "--help")
    elif name == "nvcc" and arguments:
        source = [] if any(word.endswith((".cu", ".o")) for word in arguments) else ["any.cu"]
        output_of(require_tool("nvcc"), "--dryrun", *arguments, *source)
    elif name == "oclgrind" and arguments:
        own = arguments[: arguments.index("python")] if "python" in arguments else arguments
        output_of(require_tool("oclgrind"), *own, "--help")
    elif "build/bin/" in program and name not in ("simcc", "", *BENCHMARKS):
        chapter, _, backend = name.partition("-")
        check_chapter(chapter, backend or ("" if chapter == ANY else "in its name"), arguments)


def invented_names(page):
    return " ".join(re.findall(r"<!-- placeholders: (.*?) -->", page.read_text())).split()


def check_line(line, is_inline, invented=()):
    for name in invented:
        line = re.sub(rf"\b{re.escape(name)}\b", ANY, line)
    line = PLACEHOLDER.sub(ANY, line).replace(f"[{ANY}]", ANY)
    for command in simple_commands(line):
        for name in command.variables:
            check_variable(name)
        for word in command.words:
            check_file(word)
        if command.words:
            check_words(command.words, is_inline)


def fault_of(check, *arguments):
    try:
        check(*arguments)
    except DeadCommand as fault:
        return str(fault)
    return None
