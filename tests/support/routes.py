"""An address for every route and method that the app has."""


def addresses(app, night_id, **given):
    values = {"night_id": night_id, "token": "x", "version": "v", "name": "rules", "kind": "csv"} | given
    builder = app.url_map.bind("localhost")
    for rule in app.url_map.iter_rules():
        filled = {name: values.get(name, 1) for name in rule.arguments}
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            yield rule.endpoint, method, builder.build(rule.endpoint, filled, method=method)
