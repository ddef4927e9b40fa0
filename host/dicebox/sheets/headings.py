"""What a column's heading means, in the common European languages and in each gradebook's export.

These words are only a shortcut. For any other heading, `layout` goes by the table's structure, or asks.
"""

import re
from collections.abc import Sequence

from dicebox.text import words

DEEPEST = 30  # rows: how far down a file its header may be
WIDEST = 50  # columns: how far to the right its names may be

NAME = "name"  # a full name, or whichever half of it has no other column: `Name, Vorname` and `Name, Surname`
FIRST = "first"
LAST = "last"
PARTICLE = "particle"
PUPIL = "pupil"  # a whole name, unless it holds numbers
NUMBER = "number"
ID = "id"
ROLE = "role"
STATUS = "status"
GROUP = "group"
MARK = "mark"
REMARK = "remark"
OTHER = "other"  # a fact about the pupil that we have no use for

_HEADINGS = {
    NAME: """name, names, nom, noms, nombre, nombres, nome, nomes, naam, namen, namn, navn, nimi, nafn,
        név, nume, numele, имя, ім'я, име, όνομα, jméno, meno, ime, vardas, vārds, isim, ainm, enw,
        名前, الاسم, שם""",
    PUPIL: """student, students, pupil, pupils, child, children, kid, kids, learner, learners,
        full name, student name, student names, student's name, pupil name, pupil names, pupil's name,
        child name, child's name, learner name, name of student, name of pupil, name of child,
        display name, student full name, schüler, schülerin, schüler/in, schüler:in, schülerinnen,
        schülername, vollständiger name, élève, élèves, nom complet, nom de l'élève, alumno, alumna,
        alumnos, alumno/a, estudiante, estudiantes, nombre completo, nombre del alumno, alunno, alunni,
        studente, nominativo, nome completo, aluno, alunos, nome do aluno, leerling, leerlingen,
        volledige naam, elev, elever, oppilas, uczeń, žák, žiak, tanuló, öğrenci, ученик, учень, фио,
        піб, μαθητής, ονοματεπώνυμο, 姓名, 氏名, 이름""",
    FIRST: """first name, first names, first, given name, given names, forename, forenames,
        christian name, student first name, legal forename, legal first name, vorname, vornamen, prénom,
        prénoms, nombre de pila, primeiro nome, nome próprio, voornaam, roepnaam, förnamn, fornavn,
        etunimi, eesnimi, imię, imiona, křestní jméno, keresztnév, utónév, prenume, prenumele, ad, adı""",
    LAST: """last name, last names, last, surname, surnames, family name, student last name,
        legal surname, legal last name, nachname, familienname, nom de famille, apellido, apellidos,
        primer apellido, segundo apellido, apellido 1, apellido 2, apellido paterno, apellido materno,
        cognome, cognom, cognoms, sobrenome, apelido, achternaam, efternamn, etternavn, efternavn,
        sukunimi, perekonnanimi, nazwisko, příjmení, priezvisko, vezetéknév, prezime, priimek, pavardė,
        long name,
        uzvārds, soyad, soyadı, фамилия, прізвище, επώνυμο, επίθετο, sloinne, cyfenw""",
    PARTICLE: "tussenvoegsel, voorvoegsel",
    NUMBER: """#, no, nr, num, number, n°, nº, №, numéro, número, nummer, lp, lfd nr, α/α, pupil number,
        pupil no, roll no, roll number, list number, register number""",
    ID: """id, student id, pupil id, user id, sis id, sis user id, sis login id, integration id,
        id number, student num, student number, student no, sourcedid, identifier, upn,
        admission number, username, login, email, email address, mail, e-mail-adresse, id-nummer,
        adresse de courriel, courriel, correo, correo electrónico, dirección de correo,
        numéro d'identification, número de id""",
    ROLE: "role, rolle, rol, ruolo",
    STATUS: "status, enrollment status, enrolment status, statut, estado, stato, active, aktiv, enrolled",
    GROUP: """class, section, homeroom, klasse, classe, clase, klas, klass, klasa, turma, класс,
        reg, reg group, registration group, form, form group, tutor group, home room""",
    MARK: "score, grade",
    REMARK: "notes, comments",
    OTHER: """gender, sex, sexe, sexo, geschlecht, age, year, room, teacher, group, date of birth, dob,
        birthday, password, institution, department, middle name, nickname""",
}
_MEANINGS = {
    "".join(words(heading)) or heading: meaning
    for meaning, text in _HEADINGS.items()
    for heading in map(str.strip, text.split(","))
}
_JOINERS = {"and", "et", "und", "y", "e", "i", "en", "och", "og", "a", "и", "ve", "si"}
_PUPIL_WORDS = set(
    words(
        """student pupil child learner s of legal official élève enfant de du l schüler schülers schülerin
        kind des alumno estudiante del alunno aluno do leerling elev"""
    )
)
_LABEL_WORDS = set(words("name code libellé nom de la current"))
NAMES = (NAME, PUPIL, FIRST, LAST)


def key(heading: str) -> str:
    """Normalises a heading, so that `E-mail` and `email` are equal."""
    return "".join(words(heading)) or heading.strip()


def is_secret(heading: str) -> bool:
    """The values under such a heading are never shown."""
    return "passwor" in key(heading)


def has_name_word(heading: str) -> bool:
    """True for `Premier prénom` and `Parent name`, whose meaning as a whole is not known."""
    return any(_MEANINGS.get(word) in (NAME, FIRST, LAST) for word in words(heading))


def meaning(heading: str) -> str | None:
    """Returns one of the constants above, or None for a heading that is not known."""
    if len(heading) > 60:
        return None
    for text in (heading, heading.partition("(")[0]):
        if known := _MEANINGS.get(key(text)):
            return known
    parts = words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading))
    if (
        any(_MEANINGS.get(word) == GROUP for word in parts)
        and sum(word not in _LABEL_WORDS for word in parts) == 1
    ):
        return GROUP
    # Such as `CHILD_FIRST_NAME` or `Nom élève`, but never `Parent name`.
    if 0 < len(bare := [word for word in parts if word not in _PUPIL_WORDS]) < len(parts):
        return meaning(" ".join(bare))
    # Both halves in one column, such as `Nom et prénom` or `Last name, first name`.
    parts = [word for word in parts if word not in _JOINERS]
    for cut in range(1, len(parts)):
        halves = {_MEANINGS.get("".join(half)) for half in (parts[:cut], parts[cut:])}
        if len(halves) == 2 and halves <= {NAME, FIRST, LAST}:
            return PUPIL
    return None


def score(row: Sequence[str]) -> int:
    """How much a row looks like the header of a list of names: 0 if not at all."""
    meanings = [meaning(cell) for cell in row[:WIDEST] if cell]
    return sum(map(bool, meanings)) if any(each in NAMES for each in meanings) else 0
