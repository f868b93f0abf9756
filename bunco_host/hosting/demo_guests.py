"""Made-up guests for a demo."""

_FIRST = """
    Maria, Joyce, Dee, Priya, Carol Ann, Tess, Noor, Bev, Lucía, Walt, Kim, Omar, Hana, Gus, Fran, Ines, Sam,
    Rosa, Yuki, Zoë, Linda, Barbara, Denise, Patty, Gloria, Marcus, Renee, Connie, Tanya, Judy, Sharon, Mei,
    Yolanda, Peggy, Frank, Diane, Keisha, Nancy, Lorraine, Anita, Wendy, Ruth, Hector, Paula, Mary Beth,
    Cheryl, Donna, Evelyn, Trish, Alice, Bonnie, Colleen, Janet, Ray, Monica, Sylvia, Vivian, Gail, Teresa
"""
_LAST = """
    Alvarez, Whitaker, Robinson, Patel, Novak, O’Brien, Haddad, Lindgren, Romero, Jenkins, Nguyen, Farouk,
    Sato, Pappas, Kowalski, Costa, Goldberg, Delgado, Tanaka, Bennett, Carter, Schmidt, Washington, Murphy,
    Ortiz, Coleman, Dubois, Russo, Brooks, Hoffman, Miller, Chen, Harris, Sullivan, Marino, Peterson, Okafor,
    Walsh, Fischer, Shah, Park, Abrams, Vega, Larson, McAllister, Thompson, Greene, Hayes, Campbell, Yoder,
    Foster, Quinn, Reyes, Douglas, Silva, Weaver, Tran, Erickson, Baker, Zimmerman, Price
"""


def guest_names(count: int) -> list[str]:
    """All different. The two lists' lengths share no factor, so every pairing comes before any repeats."""
    firsts, lasts = ([name.strip() for name in names.split(",")] for names in (_FIRST, _LAST))
    return [f"{firsts[index % len(firsts)]} {lasts[index % len(lasts)]}" for index in range(count)]
