"""At run time `Campaign` finds its methods in the catalogue. The stub beside this lists them."""


class Methods:
    pass
