"""Training checkpoints and pickled modules, in both of torch.save()'s formats."""

import io
import warnings
import zipfile
from collections.abc import Iterator

import torch
from torch import nn


def seeds() -> Iterator[bytes]:
    warnings.simplefilter("ignore")
    net = nn.Sequential(nn.Linear(2, 2), nn.BatchNorm1d(2))
    optimizer = torch.optim.Adam(net[0].parameters())
    net[0](torch.ones(2)).sum().backward()
    optimizer.step()
    odd = {"sparse": torch.eye(2).to_sparse(), "meta": torch.empty(2, device="meta"), "set": {1}}
    checkpoint = {"model": net[0].state_dict(), "optimizer": optimizer.state_dict()}
    for saved in (checkpoint, net, odd, torch.ao.quantization.quantize_dynamic(net).state_dict()):
        for zipped, protocol in ((True, 2), (False, 2), (False, 4)):
            file = io.BytesIO()
            torch.save(saved, file, pickle_protocol=protocol, _use_new_zipfile_serialization=zipped)
            if not zipped:
                yield file.getvalue()
                continue
            archive = zipfile.ZipFile(file)
            yield b"".join(
                f"\n@@{name.partition('/')[2]}\n".encode() + archive.read(name)
                for name in archive.namelist()
            )
