"""Names that we know, where only the word itself can tell a name from a remark or a heading.

The lists are model-written and far from complete. A name that is missing costs a look at the check list, so
none has a word that could be a remark, such as “west”, “home” or “may”.
"""

import re

from bunco_host.rules.names import unaccented

#: Each is a set of names for one person. Those that are only cut short, as Deb is, follow by rule.
_FAMILIES = [
    frozenset(family.split())
    for family in re.split(
        r"[,\n]",
        """abigail abby gail, alexandra alexandria alex lexi sandra sandy sasha, alice alicia allison allie
        amanda mandy, amelia amy millie, andrea andi, angela angie, ann anne anna annie nan nancy
        antoinette antonia toni, barbara barb babs bobbie bobbi, beatrice bea trixie, beverly bev
        carol caroline carolyn carrie, cecilia cece celia, charlotte charlie lottie, cynthia cindy cyndi
        catherine katherine kathryn kathleen cathleen cathy kathy kate katie kay kit kitty
        christine christina kristine kristina chris kris tina, constance connie, deborah debra deb debbie
        diane diana di dee, dolores delores dee lola, dorothy dot dottie dolly dora, edith edie
        eleanor ellen helen elena ellie nell nellie nora lena, elizabeth liz lizzie liza lisa libby
        elizabeth beth betty bette betsy bess bessie eliza, emily emma emmy, florence flo flossie
        frances francine fran frankie fanny, gabrielle gabriela gabby, geraldine gerry jerry geri jeri
        gertrude trudy, guadalupe lupe lupita, harriet henrietta hattie, isabel isabella izzy bella
        jacqueline jackie, jane janet janice jan, jennifer jen jenny, jessica jess, joan joanne jo
        josephine josie jo, judith judy, julia julie jules, kimberly kim, laura lauren laurie lori
        linda belinda melinda lindy lynn mindy, lucille lucinda lucy lulu, madeline madeleine maddie
        margaret marjorie marge margie margo maggie meg peg peggy madge greta rita, martha marty mattie
        mary maria marie molly polly mamie mimi, matilda tilly, maureen mo, melissa mel missy lisa
        michelle shelly mickey, mildred millie, natalie natasha tasha, nicole nikki, olivia liv
        pamela pam, patricia pat patty patti patsy trish tricia trisha, penelope penny, rebecca becky
        roberta bobbie bobbi, rose rosemary rosalind rosie roz, sarah sara sally sadie, sharon sherry shari
        stephanie steph stevie, susan susanna suzanne sue susie suzy suzie, tamara tammy, valerie val
        theresa teresa terry terri tess tessa, veronica ronnie roni, victoria vicky vicki vickie tori
        virginia ginny ginger, wilhelmina wilma billie, winifred winnie, anthony tony, charles chuck charlie
        edward ed ted ned, henry hank, james jim jimmy, john jack, joseph joe, lawrence larry, michael mike
        richard rick dick, robert bob bobby, thomas tom, william bill billy""",
    )
]
_FIRST_NAMES = frozenset().union(*_FAMILIES)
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
_PET_ENDING = re.compile(r"(?:(?<=(\w))\1)?(?:e?y|ie?)$")


def is_first_name(word: str) -> bool:
    return unaccented(word) in _FIRST_NAMES


def is_surname(word: str) -> bool:
    return bool(_SURNAME.fullmatch(unaccented(word)))


def is_nickname(word: str, first_name: str) -> bool:
    """Her own, as Peggy is Margaret's. Beside another name it may be whoever plays in her place."""
    short, name = unaccented(word), unaccented(first_name)
    stem = _PET_ENDING.sub("", short)
    is_cut = (len(stem) > 1 and name.startswith(stem)) or (len(short) > 3 and name.endswith(short))
    return (is_cut and word.istitle()) or any({short, name} <= family for family in _FAMILIES)
