"""scripts/refresh-prices, against a server on loopback that imitates each cloud's list."""

import csv
import datetime
import io
import json
import os
import shutil
import subprocess
import sys
from urllib.parse import parse_qs, urlsplit

import pytest
from loopback import serving

LINUX = {
    "TermType": "OnDemand",
    "Unit": "Hrs",
    "PricePerUnit": "0.6000000000",
    "Currency": "USD",
    "Instance Type": "g4dn.xlarge",
    "Tenancy": "Shared",
    "Operating System": "Linux",
    "operation": "RunInstances",
    "CapacityStatus": "Used",
    "Pre Installed S/W": "NA",
}


def aws_list():
    text = io.StringIO('"FormatVersion","v1.0"\n"Disclaimer","a, b"\n"OfferCode","AmazonEC2"\n')
    text.seek(0, io.SEEK_END)
    table = csv.DictWriter(text, list(LINUX))
    table.writeheader()
    table.writerows([LINUX, LINUX | {"Instance Type": "p6-b300.48xlarge", "PricePerUnit": "150"}])
    for other in {"TermType": "Reserved"}, {"Operating System": "Windows"}, {"Tenancy": "Host"}:
        table.writerow(LINUX | other | {"PricePerUnit": "9"})
    table.writerow(LINUX | {"PricePerUnit": "0.0"})
    return text.getvalue()


def aws_spot_list():
    def size(name, usd):
        columns = [{"name": n, "prices": {"USD": p}} for n, p in (("mswin", "9"), ("linux", usd))]
        return {"size": name, "valueColumns": columns}

    sizes = {"us-east-1": [size("g4dn.xlarge", "0.2"), size("g5.xlarge", "N/A*")]}
    sizes["eu-west-1"] = [size("g5.xlarge", "9")]
    regions = [{"region": r, "instanceTypes": [{"sizes": s}]} for r, s in sizes.items()]
    return {"config": {"regions": regions}}


def azure_item(usd, sku="", product="", name="Standard_D4s_v5"):
    return {
        "armSkuName": name,
        "retailPrice": usd,
        "skuName": f"D4s v5{sku}",
        "productName": f"Virtual Machines Dsv5 Series{product}",
        "type": "Consumption",
        "unitOfMeasure": "1 Hour",
        "currencyCode": "USD",
    }


def gcp_sku(description, usd, usage="OnDemand", region="us-central1"):
    price = {"units": str(int(usd)), "nanos": round(usd % 1 * 1e9)}
    return {
        "description": f"{description} running in Americas",
        "category": {"usageType": usage},
        "serviceRegions": [region],
        "pricingInfo": [{"pricingExpression": {"tieredRates": [{"unitPrice": price}]}}],
    }


def answer(path, headers):
    address = urlsplit(path)
    query = parse_qs(address.query)
    if address.path == "/aws/us-east-1/index.csv":
        return 200, {}, aws_list().encode()
    if address.path == "/spot":
        page = aws_spot_list()
    elif address.path == "/azure-2":
        twice = [azure_item(usd, name="Standard_D4as_v5") for usd in (1, 2)]
        page = {
            "Items": [azure_item(0.25), azure_item(0.05, " Spot"), *twice],
            "NextPageLink": None,
        }
    elif address.path in ("/azure", "/cut") and "armRegionName eq 'eastus'" in query["$filter"][0]:
        others = [azure_item(9, " Low Priority"), azure_item(9, product=" Windows")]
        others.append(azure_item(7, name="Standard_D4as_v6"))
        page = {"Items": others, "NextPageLink": f"http://{headers['Host']}{address.path}-2"}
    elif address.path == "/gcp" and headers["X-Goog-Api-Key"] == "key" and "pageToken" not in query:
        skus = [gcp_sku("A2 Instance Core", 0.03), gcp_sku("A2 Instance Ram", 0.004)]
        skus += [gcp_sku("A2 Instance Core", 9, region="asia-east1")]
        page = {"skus": [*skus, gcp_sku("A2 Instance Core", 9, "Commit1Yr")], "nextPageToken": "2"}
    elif address.path == "/gcp" and query.get("pageToken") == ["2"]:
        spot = [f"Spot Preemptible N2D AMD Instance {part}" for part in ("Core", "Ram")]
        skus = [gcp_sku(part, 0.001, "Preemptible") for part in spot]
        page = {"skus": [*skus, gcp_sku("Nvidia Tesla A100 GPU", 2.5)], "nextPageToken": ""}
    else:
        return 500, {}, b""
    return 200, {}, json.dumps(page).encode()


@pytest.fixture
def refresh(samples, tmp_path):
    shutil.copytree(samples.parent / "hwdb/instances", tmp_path, dirs_exist_ok=True)
    script = sys.executable, samples.parent / "scripts/refresh-prices", "--folder", tmp_path

    def run(key="key", **paths):
        lists = [f"{name.replace('_', '-')}={server.url}/{path}" for name, path in paths.items()]
        environment = os.environ | {"GCP_API_KEY": key, "no_proxy": "*"}
        return subprocess.run([*script, *lists], env=environment, capture_output=True, text=True)

    with serving(answer) as server:
        yield run


def test_prices_come_from_the_right_rows_and_the_rest_stay(graphcost, refresh, tmp_path):
    def instances(*flags):
        return {each["id"]: each for each in graphcost.json("devices", *flags)["instances"]}

    done = refresh(aws="aws", aws_spot="spot", azure="azure", gcp="gcp")
    assert done.returncode == 1 and "aws: no price for c6a.xlarge" in done.stderr
    assert "Standard_D4as_v5: price is kept, since the list has [1.0, 2.0]" in done.stderr
    old, new = instances(), instances("--on", ",".join(map(str, tmp_path.glob("*.yaml"))))
    keys = "usd_per_hour", "spot_usd_per_hour"
    changed = {(i, k): new[i][k] for i in old for k in keys if new[i][k] != old[i][k]}
    assert changed == pytest.approx(
        {
            ("g4dn.xlarge", keys[0]): 0.6,
            ("g4dn.xlarge", keys[1]): 0.2,
            ("p6-b300.48xlarge", keys[0]): 150,
            ("Standard_D4s_v5", keys[0]): 0.25,
            ("Standard_D4s_v5", keys[1]): 0.05,
            ("Standard_D4as_v6", keys[0]): 7,
            ("a2-highgpu-1g", keys[0]): 12 * 0.03 + 85 * 0.004 + 2.5,
            ("a2-highgpu-8g", keys[0]): 96 * 0.03 + 680 * 0.004 + 8 * 2.5,
            ("n2d-standard-4", keys[1]): (4 + 16) * 0.001,
        }
    )
    assert new["g5.xlarge"]["price_date"] == old["g5.xlarge"]["price_date"]
    for name in "g4dn.xlarge", "p6-b300.48xlarge":
        age = datetime.date.today() - datetime.date.fromisoformat(new[name]["price_date"])
        assert age.days in (0, 1) and "price" not in new[name]["unchecked"]
        assert any(source.endswith("/aws") for source in new[name]["sources"])


def test_a_list_that_cannot_be_read_whole_changes_nothing(refresh, tmp_path):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    done = refresh(key="", azure="cut", gcp="gcp", aws="missing")
    assert done.returncode == 1 and "set GCP_API_KEY" in done.stderr
    assert done.stderr.count("nothing is changed") == 3
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
