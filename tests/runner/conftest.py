"""The back ends, and other machines to measure on: an sshd on loopback."""

import getpass
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest


def built(graphcost, name):
    path = Path(graphcost).with_name(f"graphcost-{name}")
    if not path.exists():
        pytest.skip(f"{path.name} is not built; scripts/setup-runners installs what it needs")
    return path


@pytest.fixture(scope="session")
def ort(graphcost):
    return built(graphcost, "onnxruntime")


@pytest.fixture(scope="session")
def libtorch(graphcost):
    return built(graphcost, "libtorch")


@pytest.fixture(scope="session")
def measure(graphcost):
    """One short measurement. Naming a device saves probing this one."""

    def run(model, *flags, **options):
        quick = ["--threads", 1, "--warmup", 1, "--runs", 3]
        quick += [] if "--on" in flags else ["--on", "epyc-7763"]
        answer = graphcost.json("measure", model, *quick, *flags, **options)
        return answer["measurements"][0] | {"notes": " ".join(answer["notes"])}

    return run


def write_script(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


@pytest.fixture
def alone(graphcost, tmp_path):
    """A copy of the command that has no back ends but those that a test writes for it."""
    shutil.copy(graphcost, tmp_path / "graphcost")

    def run(*arguments):
        return type(graphcost)(tmp_path / "graphcost")(*arguments, env={"PATH": str(tmp_path)})

    run.install = lambda name, text: write_script(tmp_path / f"graphcost-{name}", text)
    return run


def await_listening(server, port, log):
    while server.poll() is None:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.05)
    pytest.fail(f"sshd did not start: {log.read_text()}")


@pytest.fixture(scope="session")
def hosts(graphcost, tmp_path_factory):
    """`near` and `far` answer; any other name is a closed port. Their back ends copy what they are
    sent to `received`. Pass `env` to the command, so that its ssh finds them."""
    sshd, ssh = shutil.which("sshd", path="/usr/sbin:/usr/bin"), shutil.which("ssh")
    if not sshd or not ssh:
        pytest.skip("needs openssh-server and openssh-client")
    folder = tmp_path_factory.mktemp("ssh")
    for name in "remote", "local":
        (folder / name).mkdir()
    for key in "host_key", "user_key":
        subprocess.run(
            ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / key], check=True
        )
    programs = {
        name: f"'{Path(graphcost).with_name(f'graphcost-{name}')}'"
        for name in ("onnxruntime", "libtorch")
    }
    programs["python"] = (
        f"PYTHONPATH='{Path(__file__).parents[2]}/python' "
        f"GRAPHCOST_LIBRARY='{Path(graphcost).with_name('libgraphcost.so')}' "
        f"'{sys.executable}' -c 'from graphcost._runner import main; main()' \"$@\""
    )
    for name, program in programs.items():
        write_script(
            folder / f"remote/graphcost-{name}",
            f"echo 'Welcome to the cluster'; tee '{folder}/received' | {program}",
        )
    (folder / "remote/graphcost-cpu").symlink_to(Path(graphcost).with_name("graphcost-cpu"))
    write_script(folder / "local/ssh", f"exec '{ssh}' -F '{folder}/ssh_config' \"$@\"")

    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with socket.socket() as free:
            free.bind(("127.0.0.1", 0))
            port = free.getsockname()[1]
        (folder / "sshd_config").write_text(
            f"ListenAddress 127.0.0.1:{port}\nHostKey {folder}/host_key\nPidFile none\n"
            f"AuthorizedKeysFile {folder}/user_key.pub\nStrictModes no\nUsePAM no\n"
            "PasswordAuthentication no\nPermitRootLogin prohibit-password\n"
            f"SetEnv PATH={folder}/remote:/usr/bin:/bin HOME={folder}\n"
        )
        (folder / "known_hosts").write_text(f"test {(folder / 'host_key.pub').read_text()}")
        (folder / "ssh_config").write_text(
            f"Host near far\nPort {port}\nHost *\nPort {closed.getsockname()[1]}\n"
            f"HostName 127.0.0.1\nUser {getpass.getuser()}\nIdentityFile {folder}/user_key\n"
            "IdentitiesOnly yes\nIdentityAgent none\nBatchMode yes\n"
            f"HostKeyAlias test\nUserKnownHostsFile {folder}/known_hosts\n"
        )
        if os.geteuid() == 0:  # which its service would have made
            Path("/run/sshd").mkdir(mode=0o755, exist_ok=True)
        log = folder / "sshd.log"
        with subprocess.Popen([sshd, "-D", "-f", folder / "sshd_config", "-E", log]) as server:
            try:
                await_listening(server, port, log)
                yield SimpleNamespace(
                    env=os.environ | {"PATH": f"{folder}/local:{os.environ['PATH']}"},
                    received=folder / "received",
                )
            finally:
                server.terminate()
