import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from kitgen.files.guesses import guesses
from kitgen.files.text import decoded

LIST = Path("list.csv")


@given(st.text("aZ09 ,+-~{}é€Ж東\n"))
@example("BMW Club\nAnna Berg")
@example("OTTO Müller")
@example("# coding: cp1251\nZoë")
def test_utf8_is_read_as_utf8(text):
    assert decoded(text.encode(), LIST) == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("text", ["Ann\nBob", "Name\nJörg Müller", "Name\nДмитрий Орлов\nАнна Иванова"])
def test_unicode_is_read_with_or_without_a_mark(text, encoding):
    assert decoded(text.encode(encoding), LIST) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Name\nJosé Muñoz\nMaría García\nAnna Berg", "cp1252"),
        ("Łukasz Wójcik\nPaweł Zieliński\nJan Nowak", "cp1250"),
        ("Γιώργος Μακρής\nΜαρία Νικολάου", "cp1253"),
        ("Ayşe Yılmaz\nÇağlar Öztürk\nİbrahim Şahin", "cp1254"),
        ("Jānis Bērziņš\nLīga Kalniņa\nMārtiņš Ozols", "cp1257"),
        ("Tom Smith\nØrjan Bø\nHélène Noël", "cp1252"),
        ("Niccolò Rossi\nSam Lee\nSiobhán O’Neill", "cp1252"),
        ("OTTO Müller\nAnna Berg", "cp1252"),
        ('name = "Entry £10"', "cp1252"),
        ("Дмитрий Орлов\nАнна Иванова", "cp1251"),
        ("山田太郎\n佐藤花子\n鈴木一郎", "cp932"),
        ("김민준\n이서연\n박지훈", "cp949"),
        ("王伟\n李娜\n张敏\n刘洋", "gb18030"),
    ],
)
def test_a_short_list_in_a_windows_code_page(text, encoding):
    assert decoded(text.encode(encoding), LIST) == text


def test_a_guess_is_noted_without_secrets_or_email_addresses():
    with guesses() as notes:
        decoded("Zoë".encode("utf-16"), LIST)
        decoded("jörg@example.com,Jörg Müller".encode("cp1252"), LIST)
        decoded("Tür zu".encode("cp1252"), Path("sealed-secret.txt"))
    assert len(notes) == 2 and 'gives "Jörg Müller".' in notes[0] and " zu" not in notes[1]


def test_kitgens_own_files_are_read_without_chardet():
    program = (
        "import sys; from kitgen.scenario import loading; from kitgen.typeset import sources;"
        "loading.load_scenario('ditched'); loading.load_collection('farmland'); sources.built_in();"
        "print('chardet' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"
