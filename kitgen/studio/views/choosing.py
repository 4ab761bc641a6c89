from flask import Blueprint

views = Blueprint("choosing", __name__)
