import pytest

from physlab.kit.students import students

CLASSES = {
    "Moodle": {
        "Ada Lovelace_4006_assignsubmission_file_/01_aiming - A.ipynb": "Ada Lovelace",
        "Émilie du Châtelet_4007_assignsubmission_file/work.zip/lab_1_234_b.ipynb": "Émilie du Châtelet",
        "week 1.zip/Emmy Noether_4008_assignsubmission_file_01_aiming.ipynb": "Emmy Noether",
    },
    "Moodle, blind": {
        "Participant_87_assignsubmission_file/w.ipynb": "Participant (87)",
        "Participant_88_assignsubmission_file/w.ipynb": "Participant (88)",
    },
    "Canvas": {
        "lovelaceada_340_20849_01_aiming - Ada.ipynb": "lovelaceada",
        "lovelaceada_340_20850_01_aiming-1.ipynb": "lovelaceada",
        "ångströmanders_LATE_341_20851_w.zip/w.ipynb": "ångströmanders",
        "curie_342_20852_w.ipynb": "curie (342)",
        "curie_343_20853_w.ipynb": "curie (343)",
    },
    "Canvas, blind": {
        "anon_aB3x9_208_w.ipynb": "anon (aB3x9)",
        "LATE_anon_77abc_209_w.ipynb": "anon (77abc)",
    },
    "Teams": {
        "Student Work/Submitted files/Lovelace, Ada/Week 1/Version 2/w - final.ipynb": "Lovelace, Ada",
        "Student Work/Working files/Emmy Noether/Week 2/w - draft.ipynb": "Emmy Noether",
    },
    "Teams, in another language": {
        "Abgaben/Ada/Woche 1/Version 1/w.ipynb": "Ada",
        "Abgaben/Ada/Woche 1/Version 2/w.ipynb": "Ada",
        "Abgaben/Emmy/Woche 1/Version 1/Untitled.ipynb": "Emmy",
    },
    "Classroom's copies": {
        "Week 1/Ada Lovelace - Week 1 - Planet.ipynb": "Ada Lovelace",
        "Week 1/Emmy Noether - Week 1 - Planet(1).ipynb": "Emmy Noether",
        "Week 1/Lise Meitner - 01_aiming": "Lise Meitner",
    },
    "Classroom's uploads, which have no name": {"01_aiming.ipynb": "", "01_aiming(1).ipynb": ""},
    "Download": {
        "9B/01_aiming - Ada Lovelace (2).ipynb": "Ada Lovelace",
        "9B/01_aiming - Irène Joliot - Curie.ipynb.json": "Irène Joliot - Curie",
        "9C/Week 1 - Planet - Emmy.ipynb": "Emmy",
        "9C/Week 1 - Planet - J. J. Thomson.ipynb": "J. J. Thomson",
    },
    "a folder each": {
        "in/Ada/01_aiming - Copy.ipynb": "Ada",
        "in/Emmy.zip/Emmy/Week 1 - Planet.ipynb": "Emmy",
        "in/Lise/Week 1 - Planet.ipynb": "Lise",
        "in/Marie Curie/01_aiming - marie.ipynb": "Marie Curie",
        "in/Rosalind/01_aiming - final.ipynb": "Rosalind/final",
        "in/late/01_aiming - Vera.ipynb": "late/Vera",
    },
    "a folder for each class": {
        "9B/Ada.ipynb": "9B/Ada",
        "9B/Emmy.ipynb": "9B/Emmy",
        "9C/Lise/w.ipynb": "9C/Lise",
    },
    "a class that renames nothing": {f"{name}.ipynb": name for name in ("Io", "Io (1)", "Io (2)", "Ada")},
    "two who rename nothing": {f"{name}.ipynb": name for name in ("Io", "Io (1)", "Io_Ada", "Bo", "Cy")},
    "uploads in a folder for each class": {
        f"{name}.ipynb": name for name in ("9B/01_aiming", "9B/01_aiming (1)", "9B/01_aiming (2)")
    }
    | {"9C/01_aiming - Ada.ipynb": "9C/Ada"},
    "namesakes in two classes": {
        "9B/01_aiming - Sam.ipynb": "9B/Sam",
        "9B/01_aiming - Ada.ipynb": "Ada",
        "9C/01_aiming - Sam.ipynb": "9C/Sam",
        "9C/01_aiming - Bo.ipynb": "Bo",
    },
    "renamed by hand": {
        "Ada.ipynb": "Ada",
        "01_aiming_Emmy.ipynb": "Emmy",
        "week_12_2026_Lise.ipynb": "week_12_2026_Lise",
    },
}


@pytest.mark.parametrize("names", CLASSES.values(), ids=CLASSES)
def test_a_student_is_named_as_their_schools_system_wrote_it(names):
    assert students(dict.fromkeys(names, ["1.1"]), ["01_aiming"]) == names


@pytest.mark.parametrize("form", ["{0} - {1}.ipynb", "{1} - {0}.ipynb"])
def test_a_name_on_several_worksheets_is_not_taken_for_a_title(form):
    work = {form.format(sheet, name): [sheet] for sheet in ("Moon", "Mars", "Io") for name in ("Ada", "Emmy")}
    assert list(students(work, []).values()) == ["Ada", "Emmy"] * 3


def test_a_student_who_hands_in_versions_is_not_taken_for_a_title():
    def named(*files):
        return list(students({f"{file}.ipynb": ["Height"] for file in files}, []).values())

    assert named("Ada - Io", "Ada - Io final", "Ada - Io copy", "Bo - Io", "Cy - Io") == ["Ada"] * 3 + [
        "Bo",
        "Cy",
    ]
    in_doubt = ["Ada - Io", "Ada - Io final", "Bo - Io"]
    assert named(*in_doubt) == in_doubt
