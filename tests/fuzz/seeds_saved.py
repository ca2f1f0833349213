"""The pickles of state dicts, with each kind of tensor that is read."""

import io
import warnings
import zipfile

import torch
from torch import nn


def pickled(state):
    file = io.BytesIO()
    torch.save(state, file)
    return zipfile.ZipFile(file).read("archive/data.pkl")


def seeds():
    warnings.simplefilter("ignore")
    whole = torch.eye(4)
    states = [
        nn.BatchNorm1d(3).state_dict(keep_vars=True),
        nn.Linear(2, 3, device="meta").state_dict(keep_vars=True),
        {"whole": nn.Parameter(whole), "turned": nn.Parameter(whole.t()), "part": whole[1:]},
        {"coo": whole.to_sparse(), "csr": whole.to_sparse_csr()},
        {"narrow": whole.to(torch.float8_e4m3fn), "other": {1}},
    ]
    return [pickled(state) for state in states]
