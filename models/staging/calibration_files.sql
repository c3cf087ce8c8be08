{{ config(enabled=scorers() | selectattr('file') | list | length > 0) }}

{% for scorer in scorers() if scorer.file %}
{{ 'union all by name' if not loop.first }}
select
    {{ text_literal(scorer.name) }} as scorer,
    * replace (cast(id as text) as id, cast(given_score as text) as given_score, cast(given_label as text) as given_label, cast(given_weight as text) as given_weight)
from ({{ given_columns(
    dict(scorer, id=scorer.id or 'row_no'),
    '(select row_number() over () as row_no, * from ' ~ text_literal(scorer.file) ~ ')',
) }})
{% endfor %}
