import subprocess
import sys

import net


def test_every_exported_name_resolves():
    assert [name for name in net.__all__ if getattr(net, name, None) is None] == []


def test_storage_does_not_load_transport():
    script = (
        "import sys, nucleum_game.storage.saves, nucleum_game.storage.settings;"
        "print(*{'asyncio', 'zeroconf', 'nacl', 'net.replication'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == []
