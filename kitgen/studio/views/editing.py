from flask import Blueprint

views = Blueprint("editing", __name__)
