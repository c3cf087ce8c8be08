"""A file as people save it gives the same rows as a clean one, or a message that names the cause."""

import json

import duckdb
import pandas as pd
import pytest

from harness.inline import DbtError

HEADER = ["id", "score", "label", "seen", "depot", "size"]
ROWS = [
    ["1", "0.25", "true", "2024-03-14", "Süd", "1250"],
    ["2", "0.875", "false", "2024-04-03", "NA", "3"],
    ["3", "", "", "2024-12-01", "Old Town", "7"],
]
EXPECTED = [
    ["1", 0.25, 1, "2024-03-14 00:00:00", "Süd", 1250],
    ["2", 0.875, 0, "2024-04-03 00:00:00", "NA", 3],
    ["3", None, None, "2024-12-01 00:00:00", "Old Town", 7],
]
SETTINGS = {
    "id": "id",
    "score": "score",
    "label": "label",
    "scored_at": "seen",
    "segments": ["depot"],
    "weight": "size * 1",
}


def text(separator=",", end="\n", header=HEADER, **columns):
    rows = [
        [columns[name][place] if name in columns else cell for name, cell in zip(HEADER, row, strict=True)]
        for place, row in enumerate(ROWS)
    ]
    return "".join(separator.join(row) + end for row in [header, *rows])


@pytest.fixture
def read(inline):
    def read(content, name="stops.csv", **settings):
        if content is not None:
            (inline.project.path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        given = json.dumps(json.dumps({"file": name, **SETTINGS, **settings}))
        rows = inline.select(f"""
            {{% set scorer = dict(dbt_calibration.checked_settings('stops', fromjson({given})), parent='stops') %}}
            select
                id::text as id, {{{{ dbt_calibration.read_number('given_score') }}}} as score,
                {{{{ dbt_calibration.scorer_label(scorer, 'given_label') }}}} as label,
                scored_at::text as scored_at, segment_1, given_weight::double as weight
            from ({{{{ dbt_calibration.file_columns(scorer) if execute }}}})""")
        return rows.astype(object).where(pd.notna(rows), None).values.tolist()

    return read


FORMS = {
    "clean": text(),
    "semicolons and decimal commas": text(";", score=["0,25", "0,875", ""], size=["1.250", "3", "7"]),
    "quoted decimal commas": text(score=['"0,25"', '"0,875"', ""]),
    "thousands": text(size=['"1,250"', "3", "7"]),
    "spaced thousands": text(size=["1\u202f250", "3", "7"]),
    "tabs": text("\t"),
    "pipes": text("|"),
    "byte-order mark": "\ufeff" + text(),
    "windows line ends": text(end="\r\n"),
    "old mac line ends": text(end="\r"),
    "doubled line ends": text(end="\r\r\n"),
    "mixed line ends": text().replace("\n", "\r\n", 1).replace("1250\n", "1250\r").rstrip("\n"),
    "blank rows": text(end="\n\n,,,,,\n  \n"),
    "title": "Stops, by score\nExported 2024-12-31\n\n" + text(),
    "separator hint": "sep=;\n" + text(";"),
    "headers in another case": text(header=[" ID", "Score ", " LABEL ", "Seen", "Depot", "SIZE"]),
    "spaces around values": text(" , "),
    "repeated header": text().replace("\n2,", "\n" + ",".join(HEADER) + "\n2,"),
    "trailing separators": text(end=",,\n"),
    "quoted line break": text(header=[*HEADER, "note"], size=['1250,"one,\ntwo"', "3,", "7,"]),
    "capital labels": text(label=["TRUE", "FALSE", ""]),
    "y and n": text(label=["Y", "n", "?"]),
    "yes and no": text(label=["Yes", "no", "N/A"]),
    "decimal labels and ids": text(label=["1.0", "0.0", "NaN"], id=["1.0", "2.0", "3.0"]),
    "NA": text(score=["0.25", "0.875", "NA"], label=["1", "0", "NA"]),
    "percentages": text(";", score=["25%", "87,5 %", "-"]),
    "exponents": text(score=["2.5E-01", "8.75e-1", "null"]),
    "day first": text(seen=["14/03/2024", "3/4/2024", "01/12/2024"]),
    "month first": text(seen=["3/14/24 12:00 AM", "4/3/24 0:00", "12/1/24"]),
    "dots": text(seen=["14.03.2024 00:00", "03.04.2024", "01.12.2024"]),
    "year first": text(seen=["2024/03/14", "2024.4.3", "20241201"]),
    "month names": text(seen=["14-Mar-24", '"April 3rd, 2024"', '"Sun, 1 Dec 2024"']),
    "zones": text(seen=["2024-03-14T02:00:00+02:00", "2024-04-02 19:00 -0500", "2024-12-01T00:00:00Z"]),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_form_reads_like_the_clean_file(read, form):
    assert read(FORMS[form]) == EXPECTED


def test_parquet(read, inline):
    rows = pd.DataFrame(EXPECTED, columns=[name.title() for name in HEADER])
    duckdb.from_df(rows).write_parquet(str(inline.project.path / "stops.parquet"))
    assert read(None, "stops.parquet") == EXPECTED


def test_a_header_with_spaces_and_a_path_with_quotes(read):
    content = text(header=["id", "Raw Score", "is real?", *HEADER[3:]])
    assert read(content, "o'brien [1].csv", score="raw_score", label="is real?") == EXPECTED


def test_without_an_id_rows_are_numbered(read):
    assert read("A title\n" + text(end="\n\n", id="xyz"), id=None) == EXPECTED


@pytest.mark.parametrize(
    ("content", "words", "setting"),
    [
        (text(seen=["14/03/24", "14/04/24", "14/12/24"]), 'column seen: "14/03/24".*`date_format`', None),
        (text(seen=["03/04/2026"] * 3), 'column seen: "03/04/2026".*`date_format`', None),
        (
            text(seen=["14 2024 03", "03 2024 04", "01 2024 12"]),
            '"14 2024 03" in the column seen.*`date_format`',
            {"date_format": "%d %Y %m"},
        ),
        (text(seen=["45365", "45385", "45627"]), '"45365" in the column seen', {"date_format": "spreadsheet"}),
        (text(seen=["14/03/2024", "04/13/2024", ""]), "mixes two orders in the column seen", None),
        (text(seen=["2024-02-30", "", ""]), '"2024-02-30" in the column seen', None),
        (
            text(";", score=["25%", "875e-3", ""], size=["1,250", "3", "7"]),
            'column size: "1,250".*`decimal_separator`',
            {"decimal_separator": "."},
        ),
        (text().encode("latin-1"), "line 2 .invalid encoding.*`encoding`", {"encoding": "latin-1"}),
        (text().encode("utf-16"), "`encoding`", {"encoding": "utf-16"}),
        (text(score=["0,25", "0,875", ""]), "more cells than its header: 1,0,25", None),
        (text(depot=['"Süd', "NA", "Old Town"]), "quote that is never closed", None),
        (text(score=["high", "low", ""]), 'no numbers in the column score, only values such as "high"', None),
        (
            text(header=["id", "rating", *HEADER[2:]]),
            "`score` names the column score, .*Its columns are id, rating",
            None,
        ),
        (text(header=["id", "score", "label", "seen", "depot", "Score"]), "2 columns named score", None),
        (text(header=list("abcdef")), "no header that names the columns score and label.*It starts: a,b", None),
        ("", "It is empty", None),
    ],
)
def test_a_problem_is_named_and_its_setting_settles_it(read, content, words, setting):
    with pytest.raises(DbtError, match=words) as error:
        read(content)
    assert "stops.csv" in str(error.value)
    if setting:
        assert read(content, **setting) == EXPECTED


@pytest.mark.parametrize(("date_format", "day"), [("%d/%m/%Y", "2026-04-03"), ("MM/DD/YYYY", "2026-03-04")])
def test_date_format_settles_the_order(read, date_format, day):
    rows = read(text(seen=["03/04/2026", "03/04/2026 00:00", "3/4/26"]), date_format=date_format)
    assert [row[3] for row in rows] == [f"{day} 00:00:00"] * 3


@pytest.mark.parametrize(
    ("columns", "settings"),
    [
        ({"label": ["fraud", "ok", "-"]}, {"positive_label": "fraud"}),
        ({"label": ["fraud", "None", "NA"]}, {"positive_label": "fraud"}),
        ({"label": ["won", "lost", "NA"]}, {"label": "label = 'won'"}),
        ({"label": ["1.10", "1.1", ""]}, {"label": "label = '1.10'"}),
        ({}, {"where": "depot <> 'EU' and seen >= '2024-01-01'"}),
        (
            {"seen": ["14-03-24", "03-04-24", "01-12-24"]},
            {"scored_at": "seen || ' 00:00'", "date_format": "%d-%m-%y %H:%M"},
        ),
    ],
)
def test_values_keep_their_meaning_in_other_settings(read, columns, settings):
    assert read(text(**columns), **settings) == EXPECTED


def test_none_among_other_negatives_is_ambiguous(read):
    content = text(label=["fraud", "ok", "None"])
    with pytest.raises(DbtError, match='column label: "None" may be a class or no label'):
        read(content, positive_label="fraud")
    assert read(content, positive_label="fraud", label="nullif(label, 'None')") == EXPECTED


def test_a_missing_file(read):
    with pytest.raises(DbtError, match="the file nowhere.csv was not found"):
        read(None, "nowhere.csv")
