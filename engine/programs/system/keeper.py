"""A small process that stands between Queryscope and a program, on Unix. It is run as a script.

Being the program's parent, it can do three things that Queryscope itself cannot:
- end the program when Queryscope is killed outright, which it sees as the end of their socket;
- adopt the program's orphans (on Linux), with no doubt about whose they are;
- learn the program's own peak memory, a figure that never starts below the size of the process that forked.

The last is why it imports so little. It is sent a request with three pipes, and replies with the process id
or an error text; then with (status, CPU seconds, peak bytes) once everything has ended. None asks it to stop.
"""

# The wrappers of these two would double the time that it takes to start.
import _signal as signal  # type: ignore[import-not-found]
import _socket as socket
import ctypes
import marshal
import os
import resource
import select
import sys

assert sys.platform != "win32"

LINUX = sys.platform == "linux"
PR_SET_PDEATHSIG, PR_SET_CHILD_SUBREAPER = 1, 36
STACK_BYTES = 256 * 2**20  # contest judges allow deep recursion
MEMORY_CHECK_SECONDS = 0.01
HEADER_BYTES = INT_BYTES = 4

libc = ctypes.CDLL(None)


def send(channel: socket.socket, message: object, pipes: tuple[int, ...] = ()) -> None:
    body = marshal.dumps(message)  # type: ignore[arg-type]
    header = len(body).to_bytes(HEADER_BYTES)
    if pipes:
        numbers = b"".join(pipe.to_bytes(INT_BYTES, sys.byteorder) for pipe in pipes)
        channel.sendmsg([header], [(socket.SOL_SOCKET, socket.SCM_RIGHTS, numbers)])
        header = b""
    channel.sendall(header + body)


def receive(channel: socket.socket) -> tuple[bytes, list[int]]:
    """A message for `marshal.loads`, and the pipes that came with it."""
    header, extras, _, _ = channel.recvmsg(HEADER_BYTES, socket.CMSG_SPACE(3 * INT_BYTES))
    pipes = [pipe for _, _, numbers in extras for pipe in memoryview(numbers).cast("i")]
    size, body = int.from_bytes(header), b""
    while len(body) < size and (more := channel.recv(size - len(body))):
        body += more
    if not header or len(body) < size:
        raise ConnectionResetError
    return body, pipes


def serve(channel: socket.socket) -> None:
    if LINUX:
        libc.prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    alarm, bell = os.pipe()
    os.set_blocking(bell, False)
    signal.set_wakeup_fd(bell, warn_on_full_buffer=False)
    signal.signal(signal.SIGCHLD, lambda number, frame: None)
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit())
    while True:
        body, pipes = receive(channel)
        if (request := marshal.loads(body)) is None:
            continue  # the program ended before it could be stopped
        command, folder, environment, cpu_seconds, memory_bytes = request
        pid, error = start(command, folder, environment, cpu_seconds, pipes)
        family = Family(pid)
        try:
            send(channel, error or pid)
            if not error:
                family.watch(channel, alarm, memory_bytes)
        finally:
            family.end()
        if not error:
            send(channel, (family.status, family.cpu_seconds, family.peak_bytes))


def start(
    command: list[bytes], folder: bytes, environment: dict[bytes, bytes], cpu_seconds: float, pipes: list[int]
) -> tuple[int, str]:
    """The process id, and the reason if it could not become the program."""
    complaints, complain = os.pipe()  # closed by a successful exec
    if (pid := os.fork()) == 0:
        try:
            for target, pipe in enumerate(pipes):
                os.dup2(pipe, target)
                os.close(pipe)
            os.chdir(folder)
            isolate(cpu_seconds)
            os.execve(command[0], command, environment)
        except OSError as error:
            os.write(complain, (error.strerror or str(error)).encode())
        finally:
            os._exit(127)
    for pipe in (*pipes, complain):
        os.close(pipe)
    complaint = os.read(complaints, 1000).decode()
    os.close(complaints)
    return pid, complaint


def isolate(cpu_seconds: float) -> None:
    os.setsid()
    if LINUX:
        libc.prctl(PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
    for number in (signal.SIGINT, signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, [])
    limits = {resource.RLIMIT_CORE: 0, resource.RLIMIT_CPU: int(min(cpu_seconds, 10**9)) + 2}
    if LINUX:
        limits[resource.RLIMIT_STACK] = STACK_BYTES
    for kind, wanted in limits.items():
        _, most = resource.getrlimit(kind)
        resource.setrlimit(kind, (wanted if most == resource.RLIM_INFINITY else min(wanted, most), most))


class Family:
    """The program and its descendants."""

    def __init__(self, pid: int) -> None:
        self.pid = pid
        self.status: int | None = None
        self.cpu_seconds = 0.0
        self.peak_bytes = 0

    def watch(self, channel: socket.socket, alarm: int, memory_bytes: int) -> None:
        """Returns when the program has ended, or must be ended."""
        while self.status is None and self.peak_bytes <= memory_bytes:
            ready, _, _ = select.select([channel.fileno(), alarm], [], [], MEMORY_CHECK_SECONDS)
            if channel.fileno() in ready:
                receive(channel)
                return
            if ready:
                os.read(alarm, 4096)
                self._reap()
            elif LINUX:
                resident_pages = int(read_proc(f"{self.pid}/statm").split()[1])
                self.peak_bytes = max(self.peak_bytes, resident_pages * resource.getpagesize())

    def end(self) -> None:
        kill(-self.pid)
        if self.status is None:
            self._reap_one(self.pid, 0)
        while self._reap():  # each one that dies hands its own children to the keeper
            for pid in adopted():
                kill(pid)
            select.select([], [], [], 0.001)

    def _reap(self) -> bool:
        """Collects the children that have ended, and says whether any is left."""
        try:
            while self._reap_one(-1, os.WNOHANG):
                pass
        except ChildProcessError:
            return False
        return True

    def _reap_one(self, which: int, options: int) -> bool:
        pid, status, usage = os.wait4(which, options)
        if pid:
            self.cpu_seconds += usage.ru_utime + usage.ru_stime
            self.peak_bytes = max(
                self.peak_bytes, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
            )
        if pid == self.pid:
            self.status = os.waitstatus_to_exitcode(status)
        return pid != 0


def kill(pid: int) -> None:
    try:
        os.kill(pid, signal.SIGKILL)
    except (ProcessLookupError, PermissionError):
        return


def adopted() -> list[int]:
    me = str(os.getpid()).encode()
    pids = filter(str.isdigit, os.listdir("/proc")) if LINUX else ()  # noqa: PTH208
    return [int(pid) for pid in pids if read_proc(f"{pid}/stat").rpartition(b")")[2].split()[1:2] == [me]]


def read_proc(name: str) -> bytes:
    """A file under /proc; empty if its process has gone or may not be looked at."""
    try:
        with open(f"/proc/{name}", "rb", buffering=0) as file:  # noqa: PTH123
            return file.read()
    except OSError:
        return b""


if __name__ == "__main__":
    owner = socket.socket(fileno=os.dup(0))
    try:
        serve(owner)
    except ConnectionError:
        os._exit(0)
