"""Sweeps octal games on a local Dask cluster with the given number of workers."""

import sys

from dask.distributed import Client, LocalCluster

import grundy


def main(workers: int) -> None:
    cluster = LocalCluster(  # type: ignore[no-untyped-call]
        n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )
    with cluster, Client(cluster) as client:  # type: ignore[no-untyped-call]
        question = "period(g, 10000)"
        print(
            grundy.sweep("octal", "0.0001..0.7777", histograms=question, client=client).histograms
        )


if __name__ == "__main__":
    main(int(sys.argv[1]))
