{# One row per scorer, version and day, with its `_day_figures`. The rows of the nth scorer are in the CTE `prefix` ~ n. #}
{% macro _day_counts(scorers, prefix) %}
    with grouped as (
        {%- for scorer in scorers %}
        select
            {{ _as_text(_text_literal(scorer.name)) }} as scorer,
            scorer_version,
            day,
            role,
            problem,
            {{ _sums(['n', 'w', 'ww', 'wy', 'wwy', 'wyy'], scorer.weight) }},
            sum(squashed) as t,
            sum(squashed * squashed) as tt,
            {{ _sums(['wp'], scorer.weight, probability='squashed', prefix='t_') }},
            {{ _sums(['wp'], scorer.weight, probability='label * squashed', prefix='yt_') }},
            count(case when not {{ _is_in_unit('score') }} then 1 end) as n_beyond_unit,
            min(score) as score_min,
            max(score) as score_max,
            {{ _row_checksum(scorer, also=[] if scorer.scored_at else _offset_columns(scorer).values() | list) }} as checksum,
            {{ _row_checksum(scorer, also=_segment_columns(scorer)) }} as segment_checksum,
            {{ _score_checksum() }} as score_checksum
        -- The score pressed into (-1, 1), so that no extreme one decides a mean. Sums call it t.
        from (select *, {{ _flush_tiny('score / (1 + abs(score))') }} as squashed from {{ prefix ~ loop.index }}) as pressed
        group by scorer_version, day, role, problem
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    )

    select
        scorer,
        scorer_version,
        day,
        {%- for name, total in _day_figures().items() %}
        {{ total }} as {{ name }}{{ ',' if not loop.last }}
        {%- endfor %}
    from grouped
    group by scorer, scorer_version, day
{% endmacro %}


{# What is known of a day, each with its aggregate over those groups. #}
{% macro _day_figures() %}
    {% set whole, part = 'cast(sum(%s) as bigint)', 'case when %s then %s else 0 end' %}
    {% set figures = {
        'n_rows': whole % 'n',
        'n_fit': whole % (part % ('role = 1', 'n')),
        'n_holdout': whole % (part % ('role = 2', 'n')),
        'n_beyond_unit': whole % (part % ('role > 0', 'n_beyond_unit')),
        'fit_min': 'min(case when role = 1 then score_min end)',
        'fit_max': 'max(case when role = 1 then score_max end)',
        'labelled_min': 'min(case when role > 0 then score_min end)',
        'labelled_max': 'max(case when role > 0 then score_max end)',
        't': 'sum(t)',
        'tt': 'sum(tt)',
        'checksum': whole % 'checksum + problem * n',
        'segment_checksum': whole % 'segment_checksum',
        'score_checksum': whole % 'score_checksum',
    } %}
    {% for name in ['w', 'ww', 'wy', 'wwy', 'wyy'] %}
        {% do figures.update({'fit_' ~ name: 'sum(%s)' % (part % ('role = 1', name))}) %}
    {% endfor %}
    {% for name, total in [('w', 'w'), ('ww', 'ww'), ('wy', 'wy'), ('wt', 't_wp'), ('wyt', 'yt_wp')] %}
        {% do figures.update({'labelled_' ~ name: 'sum(%s)' % (part % ('role > 0', total))}) %}
    {% endfor %}
    {% for issue in _row_issues() %}
        {% do figures.update({'n_' ~ issue: whole % (part % (_has_bit('problem', loop.index0), 'n'))}) %}
    {% endfor %}
    {{ return(figures) }}
{% endmacro %}


{# A select of those rows of int_calibration_scan. What is due follows from these alone. #}
{% macro _input_days() %}
    select scorer, scorer_version, day, {{ _day_figures() | join(', ') }}, written_by
    from {{ ref('int_calibration_scan').render() }}
    where kind = 'day'
{% endmacro %}
