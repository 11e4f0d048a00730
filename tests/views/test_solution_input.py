from gtolab import Table, push_fold
from gtolab.views import explore, line_input, solution_input, strategy_grid


def test_an_uploaded_solution_is_shown_and_any_other_file_is_refused(tmp_path):
    push_fold(Table([10, 10])).solve().save(path := tmp_path / "mine.gtolab")

    @explore(solution=solution_input(), line=line_input(lambda solution: solution))
    def opened(solution, line):
        return strategy_grid(solution, *line)

    assert "Press 'Open a solution'" in opened.message
    opened.controls["solution"].set(path.read_bytes())
    assert "SB, first in: shove 58%" in repr(opened)
    opened.controls["solution"].set(b"a picture")
    assert "is not a saved solution" in opened.message
