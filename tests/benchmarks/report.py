"""One line per figure, with its target."""


def report(what, figure, unit, *, under=None, at_least=None):
    verdict = ""
    if under is not None:
        verdict = f"{'meets' if figure < under else 'MISSES'} the target: under {under} {unit}"
    if at_least is not None:
        verdict = f"{'meets' if figure >= at_least else 'MISSES'} the target: at least {at_least} {unit}"
    print(f"{what:<58}{figure:11,.2f} {unit:<4}{verdict}".rstrip(), flush=True)
