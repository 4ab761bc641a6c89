from flask import Blueprint

views = Blueprint("desk", __name__)
