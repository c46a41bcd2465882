from .dataset import Dataset as Dataset
from .distances import read_distances as read_distances
from .load import load_dataset as load_dataset
from .reader import read_table as read_table
from .roster import Roster as Roster
from .roster import Student as Student
from .roster import read_roster as read_roster
from .table import Table as Table
