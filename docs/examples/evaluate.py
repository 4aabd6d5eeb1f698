from booklook.api import evaluate
from booklook.invented import invent_library

results = evaluate(invent_library(), ["svd", "ease"], seed=1, settings={"svd": {"factors": 32}}, report="report.html")
print(results.summary[["ndcg@10", "hated@10", "rmse"]])
print(results.scores.query("metric == 'rmse'"))
