"""The HTML that Foundry's server lets through, after CONST.ALLOWED_HTML_TAGS and _ATTRIBUTES."""

import nh3

TAGS = """
    header main section article aside nav footer div address h1 h2 h3 h4 h5 h6 hr br p blockquote
    summary details span code pre a label abbr cite mark q ruby rp rt small time var kbd samp dfn
    sub sup strong em b i u s del ins ol ul li dl dd dt menu table thead tbody tfoot tr th td col
    colgroup form input select option button datalist fieldset legend meter optgroup progress
    textarea output figure figcaption caption img enriched-content
"""
ATTRIBUTES = {
    "*": "class id title style draggable tabindex dir hidden inert role lang popover translate",
    "a": "href name target rel",
    "button": "disabled name type value",
    "details": "name open",
    "enriched-content": "enricher",
    "fieldset": "disabled",
    "img": "height src width alt",
    "input": "checked disabled name value placeholder type list max min readonly step required",
    "label": "for",
    "meter": "value min max low high optimum",
    "ol": "reversed start type",
    "option": "disabled selected label value",
    "progress": "max value",
    "select": "name disabled multiple size required",
    "td": "colspan headers rowspan",
    "th": "abbr colspan headers rowspan scope",
    "time": "datetime",
}


def sanitise(html):
    return nh3.clean(
        html,
        tags=set(TAGS.split()),
        attributes={tag: set(names.split()) for tag, names in ATTRIBUTES.items()},
        generic_attribute_prefixes={"data-", "aria-"},
        url_schemes={"http", "https", "data", "mailto"},
        link_rel=None,
    )
