"""Names that we know, where only the word itself can tell a name from a remark or a heading.

The lists are model-written and far from complete. A name that is missing costs a look at the check list, so
none has a word that could be a remark, such as “west”, “home” or “may”.
"""

import re

from bunco_host.rules.names import unaccented

#: Names, and their nicknames. Those that are only cut short, as Deb is, follow by rule. One that mostly
#: belongs to someone else, as Nancy does beside Ann, is left out, since she may be the sub.
_NICKNAMES = [
    (names.split(), nicknames.split())
    for names, nicknames in re.findall(
        r"([a-z ]+):([a-z ]+)",
        """abigail: gail, alexandra alexandria: lexi sandy sasha, amanda: mandy, amelia mildred: millie
        antoinette antonia: toni, barbara: babs bobbie, beatrice: trixie, cecilia: cece celia
        catherine katherine kathryn kathleen cathleen: cathy kathy kate katie kit kitty
        charlotte: charlie lottie, christine christina kristine kristina: chris kris tina, cynthia: cindy
        dolores delores diane diana: dee, dorothy: dot dolly, eleanor: nell, florence: flossie
        elizabeth: liz libby betty bette betsy bess, frances francine: frankie fanny, geraldine: jerry
        gertrude: trudy, guadalupe: lupita, harriet henrietta: hattie, isabel isabella: izzy
        jacqueline: jackie, josephine: josie, julia julie: jules, lucille lucinda: lulu, melinda: mindy
        margaret marjorie: marge margie margo maggie meg peg madge, martha: mattie, matilda: tilly
        mary: molly polly mamie mimi, maryann: ann, maureen: mo, melissa: missy, michelle: shelly mickey
        nicole: nikki, olivia: liv, patricia: patsy trish tricia trisha, rebecca: becky, roberta: bobbie
        rosalind: roz, sarah sara: sally sadie, sharon: sherry, stephanie: stevie, veronica: ronnie
        susan susanna suzanne: sue susie suzy, theresa teresa: terry tess tessa, victoria: vicky tori
        virginia: ginny ginger, wilhelmina: billie, anthony: tony, charles: chuck, edward: ted ned
        henry: hank, james: jim, john: jack, joseph: joe, lawrence: larry, michael: mike
        richard: rick dick, robert: bob, thomas: tom, william: bill""",
    )
]
_SURNAME = re.compile(
    r"mc\w{3,}|o['’](?!clock)\w{3,}|\w{3,}(ez|berg|stein|wski|nski)|"
    + "|".join(
        """adams alexander allen anderson andrews armstrong arnold bailey baker barnes bell bennett berry
        bishop black boyd bradley brooks brown bryant burke burns butler campbell carlson carpenter carroll
        carter castillo castro chan chang chapman chen cho choi clark cohen cole coleman collins cook cooper
        cox crawford cruz cunningham daniels davidson davis diaz dixon duncan dunn edwards elliott ellis evans
        ferguson fisher flores ford foster fox freeman fuller garcia gardner gibson gilbert gonzales gordon
        graham grant gray green greene griffin hall hamilton hansen hanson harper harris harrison hart harvey
        hawkins hayes henderson henry herrera hicks hill hoffman holmes howard howell hudson hughes hunt
        hunter jackson jacobs james jenkins jensen johnson johnston jones jordan kelley kelly kennedy kim king
        knight lane larson lawrence lawson lee lewis lynch marshall martin mason matthews medina mendoza meyer
        miller mills mitchell montgomery moore morales moreno morgan morris morrison murphy murray myers
        nelson nguyen nichols oliver olson ortiz owens palmer parker patel patterson payne perkins perry
        peters peterson phillips pierce porter powell price ramos ray reed reid reyes reynolds rice richards
        richardson riley rivera roberts robertson robinson rogers romero rose ross ruiz russell ryan sanders
        santos schmidt schneider schultz scott shaw silva simmons simpson sims singh smith snyder spencer
        stephens stevens stewart stone sullivan taylor thomas thompson torres tran tucker turner vargas wagner
        walker wallace walsh wang ward warren watkins watson weaver webb weber wells wheeler white williams
        williamson willis wilson wong wood woods wright yang young""".split()  # noqa: SIM905
    )
)
_MIDDLE_NAME = re.compile("anne?|beth|ellen|jane|jean|jo|kate|kay|lou|lynne?|mae|marie|pat|sue")
#: As in Debbie and Debs. Kay and Joy have none.
_PET_ENDING = re.compile(r"(?:(?<=(\w))\1)?(?:(?<![aeiou])(?:e?y|ie?)|(?<=[bgt])s)$")


def is_middle_name(word: str) -> bool:
    return bool(_MIDDLE_NAME.fullmatch(unaccented(word)))


def is_surname(word: str) -> bool:
    return bool(_SURNAME.fullmatch(unaccented(word)))


def is_nickname(word: str, first_name: str) -> bool:
    """Her own, as Peggy is Margaret's. Beside another name it may be whoever plays in her place."""
    short, name = unaccented(word), unaccented(first_name)
    stem = _stem(short)
    is_cut = (len(stem) > 1 and name.startswith(stem)) or (len(short) > 3 and name.endswith(short))
    return (is_cut and word.istitle()) or _is_listed(short, name) or _is_listed(name, short)


def _is_listed(short: str, name: str) -> bool:
    """In any spelling, as Jacki is for Jackie."""
    return any(name in names and _stem(short) in map(_stem, nicknames) for names, nicknames in _NICKNAMES)


def _stem(name: str) -> str:
    return _PET_ENDING.sub("", name)
