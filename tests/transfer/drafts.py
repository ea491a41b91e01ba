"""Looking into a converted character."""


def sheet(converted):
    return converted.document["character"]


def rated(converted, *keys):
    return [sheet(converted)["traits"][key] for key in keys]


def entries(converted, field, *keys):
    listed = sheet(converted)[field].values()
    return {each["name"]: tuple(each[key] for key in keys) for each in listed}


def gear(converted, *keys):
    lines = (each | each.get("stats", {}) for each in converted.document["gear"])
    return {each["name"]: tuple(map(each.get, keys)) for each in lines}
