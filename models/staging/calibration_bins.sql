{%- set by_bins = {} %}
{%- for scorer in scorers() or [blank_scorer()] %}
    {%- do by_bins.setdefault(tojson(scorer.bins), []).append(text_literal(scorer.name)) %}
{%- endfor %}

with settings as (select * from {{ ref('calibration_settings') }})

{% for bins, names in by_bins.items() %}
select settings.scorer, bins.bin, bins.bin_from, bins.bin_to
from settings
cross join (
    {{ literal_rows({'bin': 'integer', 'bin_from': 'double', 'bin_to': 'double'}, bin_list(fromjson(bins))) }}
) as bins
where settings.scorer in ({{ names | join(', ') }})
{{ 'union all' if not loop.last }}
{% endfor %}
