"""Time functions in interleaved rounds, and print Markdown tables."""

import statistics
import time

TIME_BUDGET_SECONDS = 20


def time_interleaved(*runners, rounds=7):
    """Return each runner's median seconds and last result.

    A runner skips the remaining rounds once its total time exceeds TIME_BUDGET_SECONDS.
    """
    times, results = [[] for _ in runners], [None for _ in runners]
    for _ in range(rounds):
        for index, run in enumerate(runners):
            if sum(times[index]) < TIME_BUDGET_SECONDS:
                time.sleep(0.2)  # BLAS threads busy-wait briefly after each call
                start_time = time.perf_counter()
                results[index] = run()
                times[index].append(time.perf_counter() - start_time)
    return [statistics.median(runner_times) for runner_times in times], results


def format_duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(*names):
    print_row(*names)
    print_row(*["---"] * len(names))


def print_comparison_header():
    print_header("Work", "Peer", "Ours", "Theirs", "Ratio", "Target", "Agreement")


def print_comparison(workload, peer_name, fsel_seconds, peer_seconds, target, agreement):
    ratio = peer_seconds / fsel_seconds
    verdict = ""
    if target is not None:
        verdict = f"{target}×, {'met' if ratio >= target else 'missed'}"
    print_row(
        workload,
        peer_name,
        format_duration(fsel_seconds),
        format_duration(peer_seconds),
        f"{ratio:,.{0 if ratio > 99 else 2}f}×",
        verdict,
        agreement,
    )
