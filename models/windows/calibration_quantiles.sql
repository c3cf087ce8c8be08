-- depends_on: {{ ref('calibration_window_days') }}

with sampled as (
    {%- for scorer in due_scorers(only_large=true) %}
    select {{ as_text(text_literal(scorer.name)) }} as scorer, score
    from ({{ window_rows(scorer) }}) as window_rows
    where {{ small_hash(['id']) }} >= {{ [2 ** 31 - 2 ** 31 * 50000 // (scorer.n_fit + 1), 0] | max }} and is_labelled
    {{ 'union all' if not loop.last }}
    {%- endfor %}
),

ranked as (
    select scorer, score, percent_rank() over (partition by scorer order by score) as share
    from sampled
)

select scorer, min(score) as score, min(share) as share
from ranked
-- Sixty-four equal parts, with the outer two halved again and again for heavy tails.
group by scorer, floor(share * 64), floor(ln({{ clamp('least(share, 1 - share)', '1e-3', '1e-2') }}) * 1.5), share = 1
