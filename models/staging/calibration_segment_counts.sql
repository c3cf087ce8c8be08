-- depends_on: {{ ref('calibration_settings') }}

select * from ({{ literal_rows({'scorer': 'text', 'segment_name': 'text', 'n_values': 'bigint'}, []) }}) as no_segments

{%- for scorer in scorers() %}
{%- for segment in scorer.segments %}
union all
select {{ text_literal(scorer.name) }} as scorer, {{ text_literal(segment) }} as segment_name, count(*) as n_values
from (
    select distinct segment_{{ loop.index }}
    from ({{ scorer_rows(scorer) }}) as scorer_rows
    limit {{ stated_limit('segment_values') + 1 }}
) as segment_values
{%- endfor %}
{%- endfor %}
