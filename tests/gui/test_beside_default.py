def test_the_second_board_opens_on_the_solver_that_asks_fewest_at_this_n(launch):
    user = launch("zamboni", 8, "binary-search")
    user.press("Ctrl+Shift+T")
    assert user.session.beside.player.name == "list-decoding"
