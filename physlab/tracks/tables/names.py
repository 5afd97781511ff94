"""What a column's heading means, in the common European languages."""

import functools
import re
import unicodedata
from typing import NamedTuple


def plain(text: str) -> str:
    """Lower case, without accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _table(words_by_meaning: dict) -> dict:
    return {plain(word): meaning for meaning, words in words_by_meaning.items() for word in words.split()}


# "height" stands in for y only where there is no y, and "other" is what x cannot be.
# The second x is Cyrillic, as is the second y.
ROLES: dict[str, str] = _table(
    {
        "t": "t time times zeit temps tiempo tempo tijd tid tími aika aeg laiks laikas czas čas idő timp vrijeme "
        "vreme zaman время час време χρόνος",
        "frame": "frame frames bild einzelbild image fotograma fotogramma quadro beeld klatka snímek kép кадр",
        "x": "x х horizontal horizontale orizzontale horizontaal waagerecht abscisse xpos posx",
        "y": "y у vertical verticale vertikal verticaal senkrecht ordonnée ypos posy",
        "height": "h z zpos posz height altitude höhe hoehe hauteur altura altezza hoogte höjd højde høyde "
        "korkeus wysokość výška magasság înălțime visina yükseklik высота висота ύψος",
        "position": "position pos ort posición posizione posição positie posisjon paikka sijainti położenie pozycja "
        "poloha pozice pozíció poziție konum позиция положение θέση displacement",
        "distance": "distance range weite entfernung strecke weg distancia distanza distância afstand",
        "other": "v vx vy a ax ay p px py e ek ep k g θ velocity speed acceleration energy momentum force mass angle "
        "error uncertainty geschwindigkeit beschleunigung vitesse accélération velocidad aceleración velocità "
        "accelerazione velocidade aceleração snelheid versnelling скорость ускорение step",
        "run": "run trial drop shot throw versuch wurf essai lancer ensayo intento prova lancio poging",
    }
)
_FILLERS = _table(
    {
        None: "in en de du la of axis achse axe coordinate coord koordinate coordonnée coordenada coordinata "
        "number no nr num index elapsed object objekt objet objeto oggetto координата"
    }
)
_THINGS = _table(
    {
        None: "id track trackid trajectory particle object objectid obj thing body ball puck cart marker name "
        "objekt körper teilchen spur objet particule objeto partícula oggetto"
    }
)
# The words, beside those in ROLES, of a remark that can only be about the table's columns.
ABOUT_THE_TABLE = _FILLERS | _table(
    {
        None: "all and are is the both note given measured unit units length lengths positions distances heights "
        "coordinates values measurements data alle und sind einheit einheiten länge längen angaben werte maße "
        "koordinaten positionen zeiten toutes tous les et sont unité unités longueurs valeurs coordonnées "
        "todas todos las los unidad unidades longitudes medidas posiciones tutte le unità lunghezze misure"
    }
)
SECONDS: dict[str, float] = _table(
    {
        1.0: "s sec secs second seconds sek sekunde sekunden seconde secondes segundo segundos seg secondi с сек",
        1e-3: "ms msec millisecond milliseconds millisekunden millisecondes мс",
        1e-6: "us µs",
        60.0: "min minutes",
    }
)
METRES: dict[str, float] = _table(
    {
        1.0: "m meter meters metre metres metro metros metri м",
        0.1: "dm",
        0.01: "cm cms centimeter centimeters centimetre centimetres zentimeter centímetros centimetri см",
        0.001: "mm millimeter millimeters millimetre millimetres мм",
        1000.0: "km",
        0.9144: "yd yards",
        0.3048: "ft foot feet",
        0.0254: "in inch inches",
    }
)
UNITS = {*SECONDS, *METRES, "px", "pixel", "pixels", "frame", "frames"}


class Heading(NamedTuple):
    role: str | None
    unit: str
    run: str  # as in Vernier's "Data Set 1:Time (s)" and PASCO's "Time (s) Run #2"


@functools.lru_cache(4096)
def read_heading(text: str) -> Heading:
    if len(text) > 200:
        return Heading("other", "", "")
    is_derived = re.search(r"[²³^*'′Δ∆]", text)  # t², x' and Δy are not t, x and y
    text = re.sub(r",\s*Ch(?:annel)?s?\b[^(\[]*", " ", text)  # PASCO's "Position, Ch 1+2 (m)"
    run, _, text = text.replace("(t)", " ").rpartition(":")
    unit = ""
    if bracket := re.search(r"[(\[]([^()\[\]]*)[)\]]", text):
        text, unit, after = text[: bracket.start()], bare_unit(bracket[1]), text[bracket.end() :]
        if not run and any(map(str.isdigit, after)):
            run = after.strip(" .,")
    elif suffix := re.search(r"\brun\s*#?\d+$", text, re.IGNORECASE):
        text, run = (text[: suffix.start()], suffix[0]) if suffix.start() else (text, run)
    words = re.findall(r"[^\W\d_]+", plain(text))
    if not unit and len(words) > 1 and words[-1] in UNITS:
        unit = words.pop()
    roles = {ROLES.get(word) for word in words if word not in _FILLERS}
    roles = roles - {"position", "distance"} or roles  # as in "x position"
    role = "other" if is_derived or "other" in roles else roles.pop() if len(roles) == 1 else None
    return Heading(None if role == "run" and unit else role, unit, run.strip())


def names_a_thing(title: str) -> bool:
    """As "id", "Particle" and "TRACK_ID" do."""
    words = set(re.findall(r"[^\W_]+", plain(title)))
    return bool(words & _THINGS.keys()) and words <= {*_THINGS, *_FILLERS}


def bare_unit(text: str) -> str:
    """A cell of a row of units, such as "(cm)"."""
    return plain(text[:40]).strip("()[]/.#% ").removeprefix("in ").removeprefix("en ")
