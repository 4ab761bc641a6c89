from flask import Blueprint

views = Blueprint("printing", __name__)
