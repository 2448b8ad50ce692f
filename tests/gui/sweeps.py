"""For the tests of the Scaling tab, which spare themselves the worker processes that they do not test."""

from engine.experiments.sweep_file import save_sweep


def without_a_run(launch, problem="and-password"):
    user = launch(problem)
    user.run.controller.worker.stop()
    return user


def shown(user, results, file):
    """As `queryscope FILE` shows them."""
    save_sweep(results, file)
    tab = user.window.tabs.show_scaling()
    tab.show_saved(results, file, None)
    user.settle()
    return tab
