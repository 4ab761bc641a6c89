from flask import Blueprint

views = Blueprint("shelf", __name__)
