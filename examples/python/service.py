"""A classifier over HTTP that answers when it is sure, and learns the replies when it is not.

    python service.py tickets.csv desk.atlas

The first run learns the CSV file, whose last column has the labels. Later runs open the model.

    POST /answer  {"row": {"amount": 12, ...}}                     gives label and sure
    POST /teach   {"row": {"amount": 12, ...}, "label": "refund"}  returns once it is on disk

It has no login, so it listens on loopback alone. Run one process for each model file.
"""

import argparse
import copy
import socket
import threading
from pathlib import Path

import pandas as pd
import uvicorn
from fastapi import FastAPI, HTTPException
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from pydantic import BaseModel

from atlas_neuron import AtlasClassifier


class Question(BaseModel):
    row: dict[str, bool | int | float | str | None]


class Lesson(Question):
    label: str


class Answer(BaseModel):
    label: str
    probability: float
    sure: bool


def open_model(examples: Path, file: Path, precision: float) -> AtlasClassifier:
    if file.exists():
        return AtlasClassifier.load(file, label_type=str).set_params(precision=precision)
    labels = pd.read_csv(examples, nrows=0).columns[-1]
    rows = pd.read_csv(examples, dtype={labels: str}).dropna(subset=[labels])
    model = AtlasClassifier(precision=precision).fit(rows.drop(columns=labels), rows[labels])
    model.save(file)
    return model


def service_for(model: AtlasClassifier, file: Path) -> FastAPI:
    app = FastAPI(title="Atlas Neuron")
    # A web page could otherwise reach it, under a name that the page's owner points at loopback.
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])
    teaching = threading.Lock()

    @app.post("/answer")
    def answer(question: Question) -> Answer:
        asked, row = model, pd.DataFrame([question.row])  # A lesson may replace `model` meanwhile.
        try:
            label, shares, sure = asked.predict(row), asked.predict_proba(row), asked.sure(row)
        except ValueError as error:
            raise HTTPException(422, str(error)) from None
        return Answer(label=label[0], probability=shares.max(), sure=sure[0])

    @app.post("/teach", status_code=204)
    def teach(lesson: Lesson) -> None:
        nonlocal model
        with teaching:
            # A copy is cheap, and takes the model's place only once it is saved.
            taught = copy.copy(model)
            try:
                # With `classes`, a label such as "?" is learned too, and not left out.
                taught.partial_fit(pd.DataFrame([lesson.row]), [lesson.label], [lesson.label])
                taught.save(file)
            except ValueError as error:
                raise HTTPException(422, str(error)) from None
            except OSError as error:
                raise HTTPException(503, f"the lesson was not learned: {error}") from None
            model = taught

    return app


def main() -> None:
    parser = argparse.ArgumentParser(description="Answers when sure, and learns the replies.")
    parser.add_argument("examples", type=Path, help="a CSV file, with the labels last")
    parser.add_argument("model", type=Path, help="the .atlas file to keep")
    parser.add_argument("--precision", type=float, default=0.95)
    parser.add_argument("--port", type=int, default=8000, help="0 for any free one")
    options = parser.parse_args()
    app = service_for(open_model(options.examples, options.model, options.precision), options.model)
    listener = socket.create_server(("127.0.0.1", options.port))
    print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])


if __name__ == "__main__":
    main()
