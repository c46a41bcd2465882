from .gnss import Position as Position
from .gnss import get_position as get_position
from .gnss import locate as locate
from .models.binary import fit_binary as fit_binary
from .models.binary import nll as nll
from .models.network import fit_network as fit_network
from .models.separation import SeparationError as SeparationError
from .models.softmax import fit_softmax as fit_softmax
from .montecarlo import find_area as find_area
from .optim import BFGS as BFGS
from .optim import SGD as SGD
from .optim import Backtracking as Backtracking
from .optim import GradientDescent as GradientDescent
from .optim import Newton as Newton
from .optim import QuasiNewton as QuasiNewton
from .spirals import make_spirals as make_spirals

__all__: list[str]
__version__: str
