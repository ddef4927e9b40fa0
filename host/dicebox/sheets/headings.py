"""What a column's heading means, in the common European languages and in each gradebook's export.

These words are only a shortcut. For any other heading, `layout` goes by the table's structure, or asks.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from dicebox.common.text import words

DEEPEST = 30  # rows: how far down a file its header may be
WIDEST = 50  # columns: how far to the right its names may be

NAME = "name"  # a full name, or whichever half of it has no other column: `Name, Vorname` and `Name, Surname`
FIRST = "first"
LAST = "last"
PARTICLE = "particle"
PREFERRED = "preferred"  # a first name, or a whole one
PREFERRED_LAST = "preferred last"
ASSIGNMENT = "assignment"  # in a gradebook with a row for each score
PUPIL = "pupil"  # a whole name, unless it holds numbers
NUMBER = "number"
ID = "id"
ROLE = "role"
STATUS = "status"
GROUP = "group"
MARK = "mark"
REMARK = "remark"
OTHER = "other"  # a fact about the pupil that we have no use for
_NAMES = (NAME, PUPIL, FIRST, LAST)
ABOUT_THE_PUPIL = (*_NAMES, ID, NUMBER, GROUP, ROLE, STATUS)

_HEADINGS = {
    NAME: """name, names, nom, noms, nombre, nombres, nome, nomes, naam, namen, namn, navn, nimi, nafn,
        név, nume, numele, имя, ім'я, име, όνομα, jméno, meno, ime, vardas, vārds, isim, ainm, enw,
        名前, الاسم, שם""",
    PUPIL: """student, students, pupil, pupils, child, children, kid, kids, learner, learners,
        full name, student name, student names, student's name, pupil name, pupil names, pupil's name,
        child name, child's name, learner name, name of student, name of pupil, name of child,
        display name, student full name, schüler, schülerin, schüler/in, schüler:in, schülerinnen,
        kinder, schülername, vollständiger name, élève, élèves, nom complet, nom de l'élève, alumno, alumna,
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
    PREFERRED: """preferred, preferred name, preferred first name, preferred forename, preferred given name,
        first name (preferred), pref name, chosen name, chosen first name, known as, goes by, nickname,
        rufname, prénom usuel, prénom d'usage, nombre preferido, nome social, tilltalsnamn, kutsumanimi""",
    PREFERRED_LAST: "preferred surname, preferred last name, preferred family name, nom d'usage",
    ASSIGNMENT: """assignment, assignment name, assignment title, assessment, assessment name, activity,
        grade item, task, aufgabe, devoir, évaluation, tarea, actividad, atividade, opdracht""",
    PARTICLE: "tussenvoegsel, voorvoegsel",
    NUMBER: """#, no, nr, num, number, n°, nº, №, numéro, número, nummer, lp, lfd nr, α/α, pupil number,
        pupil no, roll no, roll number, list number, register number""",
    ID: """id, student id, pupil id, user id, sis id, sis user id, sis login id, integration id,
        id number, student num, student number, student no, sourcedid, identifier, upn,
        admission number, username, login, email, email address, mail, e-mail-adresse, id-nummer,
        adresse de courriel, courriel, correo, correo electrónico, dirección de correo,
        numéro d'identification, número de id, orgdefinedid, matrícula, matricule, schülernummer,
        leerlingnummer""",
    ROLE: "role, rolle, rol, ruolo",
    STATUS: "status, enrollment status, enrolment status, statut, estado, stato, active, aktiv, enrolled",
    GROUP: """class, section, homeroom, klasse, classe, clase, klas, klass, klasa, turma, класс,
        reg, reg group, registration group, form, form group, tutor group, home room""",
    MARK: "score, grade",
    REMARK: "notes, comments",
    OTHER: """gender, sex, sexe, sexo, geschlecht, age, year, room, teacher, group, date of birth, dob,
        birthday, password, institution, department, middle name""",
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
_CLASS_WORDS = set(
    words(
        """classes classname classcode classroom sections klassen klassenname stammklasse lerngruppe clases
        grupo turmas groep luokka třída trieda osztály sınıf"""
    )
)
_WORK_WORDS = set(
    words(
        """test quiz score mark grade points rank average total work job participation attendance permission
        consent medical 1 2 3 4 5 6 7 8 9"""
    )
)
_NOT_THE_PUPILS = set(
    words(
        """parent guardian contact family household teacher staff school district course group house event
        meeting session record row response submission assignment"""
    )
)


def key(heading: str) -> str:
    """Normalises a heading, so that `E-mail` and `email` are equal."""
    return "".join(words(heading)) or heading.strip()


def is_secret(heading: str) -> bool:
    """The values under such a heading are never shown."""
    return "passwor" in key(heading)


def mentions_class(heading: str) -> bool:
    """True if a word for a class is anywhere in it, as in `Courses/classes` or `Current reg group`."""
    parts = _parts(heading)
    runs = [*parts, *map("".join, pairwise(parts))]
    return any(run in _CLASS_WORDS or _MEANINGS.get(run) == GROUP for run in runs)


def mentions_work(heading: str) -> bool:
    """True for `Class test`, `Section 2` and `Consent form`, which do not say who is in which class."""
    return not _WORK_WORDS.isdisjoint(_parts(heading))


def mentions_id(heading: str) -> bool:
    """True for an id that is named after its system, such as `Arbor Student ID`, but not for `Parent ID`."""
    parts = _parts(heading)
    is_anothers = mentions_class(heading) or not _NOT_THE_PUPILS.isdisjoint(parts)
    return "id" in parts[:1] + parts[-1:] and not is_anothers and not is_secret(heading)


def _parts(heading: str) -> list[str]:
    return words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading))


def meaning(heading: str) -> str | None:
    """Returns one of the constants above, or None for a heading that is not known."""
    if len(heading) > 60:
        return None
    for text in (heading, heading.partition("(")[0]):
        if known := _MEANINGS.get(key(text)):
            return known
    parts = _parts(heading)
    # Such as `CHILD_FIRST_NAME` or `Nom élève`, but never `Parent name`.
    bare = [word for word in parts if word not in _PUPIL_WORDS]
    if bare and bare != parts:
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
    return sum(map(bool, meanings)) if any(found in (*_NAMES, PREFERRED) for found in meanings) else 0
