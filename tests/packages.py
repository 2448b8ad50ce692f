"""Small packages and interactors for one game: find a number from 1 to N by guesses."""

from textwrap import dedent

from tests.helpers import written

GAME = """
import sys
n, secret = map(int, open(sys.argv[1]).read().split())

def play(reject):
    print(n, flush=True)
    for count in range(1, 21):
        line = sys.stdin.readline()
        if not line.strip().isdigit():
            reject(f"guess {count} is not a number")
        print("<=>"[(secret >= int(line)) + (secret > int(line))], flush=True)
        if int(line) == secret:
            return count
    reject("too many guesses")
"""
ICPC = f"""{GAME}
def end(status, message):
    open(sys.argv[3] + "judgemessage.txt", "a").write(message + " ".join(["", *sys.argv[4:]]))
    sys.exit(status)

count = play(lambda why: end(43, why))
if sys.stdin.read().strip():
    end(43, "trailing output")
open(sys.argv[3] + "score.txt", "w").write(str(count / 2))
end(42, "found")
"""
TESTLIB = f"""{GAME}
def reject(why):
    print("wrong output format", why, file=sys.stderr)
    sys.exit(2)

open(sys.argv[2], "w").write(str(play(reject)))
print("ok found", file=sys.stderr)
"""
CHECKER = """
import sys
if int(open(sys.argv[2]).read()) > 4:
    sys.exit("wrong answer over 4 guesses")
"""
HALVING = """
import sys
low, high = 1, int(input())
while True:
    guess = (low + high) // 2
    print("between", low, high, file=sys.stderr)
    print(guess)
    reply = input()
    if reply == "=":
        break
    low, high = (low, guess - 1) if reply == "<" else (guess + 1, high)
"""
ONE_BY_ONE = """
for guess in range(1, int(input()) + 1):
    print(guess)
    if input() == "=":
        break
"""
TESTS = {"sample/1": "4 3", "secret/small/1": "8 8", "secret/large/1": "64 50", "secret/large/2": "99 1"}
POLYGON = """
<problem>
  <names><name language="english" value="Guess"/></names>
  <judging><testset name="tests">
    <time-limit>2000</time-limit><memory-limit>268435456</memory-limit><test-count>3</test-count>
    <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
  </testset></judging>
  <assets>
    <checker><source path="files/check.py"/></checker>
    <interactor><source path="files/interactor.py"/></interactor>
    <solutions>
      <solution tag="main"><source path="solutions/halving.py"/></solution>
      <solution tag="wrong-answer"><source path="solutions/slow.py"/></solution>
      <solution tag="do-not-run"><source path="solutions/none.py"/></solution>
    </solutions>
  </assets>
</problem>
"""


def folder_of(root, files):
    """A file whose text is None is left out."""
    for name, text in files.items():
        if text is not None:
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            written(root / name, dedent(text))
    return root


def icpc_package(root, changes=()):
    files = {
        "problem.yaml": "problem_format_version: 2025-09\nname: Guess\ntype: interactive\n",
        "statement/problem.en.md": "Find the **number**.",
        "output_validator/validate.py": ICPC,
        "submissions/accepted/halving.py": HALVING,
        "submissions/wrong_answer/one_by_one.py": ONE_BY_ONE,
    }
    return folder_of(root, files | {f"data/{name}.in": text for name, text in TESTS.items()} | dict(changes))


def polygon_package(root, changes=()):
    files = {
        "problem.xml": POLYGON,
        "files/interactor.py": TESTLIB,
        "files/check.py": CHECKER,
        "solutions/halving.py": HALVING,
        "solutions/slow.py": ONE_BY_ONE,
        "tests/01": "4 3",
        "tests/02": "8 8",
    }
    return folder_of(root, files | dict(changes))
