{#
    The values that the scan keeps, by `kind`. The rows of the nth scorer are in the CTE `prefix` ~ n.
    The five commonest values of a kind keep rows of their own, and the others share one a day.
#}
{% macro _samples(scorers, prefix) %}
    with sampled as (
        {%- for scorer in scorers %}
        {{ _sampled_values(scorer, prefix ~ loop.index) }}
        {%- if _assumes_negatives(scorer) %}
        union all
        select {{ _text_literal(scorer.name) }}, 'third_label', null, null, null, count(*), negative, null
        from (select {{ _label_name() }} as negative from {{ prefix ~ loop.index }} where label = 0) as negatives
        group by negative
        {%- endif %}
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    )

    select scorer, kind, scorer_version, day, segment_name, cast(sum(n) as bigint) as n, min(example) as example, min(place) <= 5 as is_alone, score
    from (select *, row_number() over (partition by scorer, kind order by n desc, example) as place from sampled) as ranked
    group by scorer, kind, scorer_version, day, segment_name, score, least(place, 6)
{% endmacro %}


{#
    One row per bad value, repeated id, segment value and score that places cell edges. Past two million rows, all but
    the bad values go by about a million, picked by a hash of their ids. One grouping finds every kind, since an
    engine that inlines `rows` would read the input again for each.
#}
{% macro _sampled_values(scorer, rows) %}
    {%- set one_in = scorer.n_read // 1000000 if scorer.n_read > 2000000 else 1 %}
    {%- set is_taken = _is_one_in(one_in, ['id']) %}
    {#- A small scorer keeps a few scores too, in case this is the day on which it grows large. #}
    {%- set one_score_in = [scorer.n_read // 100000 + 1, [2000, one_in] | max] | min if _is_large(scorer.n_read) else 100 %}
    {%- set ids = {'kind': 'duplicate_id', 'condition': 'id is not null and ' ~ is_taken, 'value': _as_text('null')} %}
    {%- set scores = {'kind': 'score', 'condition': 'role > 0 and ' ~ _is_one_in(one_score_in, ['id']), 'value': _as_text('null')} %}
    {%- set kinds = [ids, scores] %}
    {%- for issue, (condition, example) in _row_issues().items() %}
        {%- do kinds.append({'kind': issue, 'condition': condition, 'value': _as_text(example)}) %}
    {%- endfor %}
    {%- for name in scorer.segments %}
        {%- do kinds.append({'kind': 'segment', 'segment_name': name, 'condition': is_taken, 'value': 'segment_' ~ loop.index}) %}
    {%- endfor %}
    {%- for kind in kinds %}
        {%- do kind.update({'part': loop.index}) %}
    {%- endfor %}
    select
        {{ _as_text(_text_literal(scorer.name)) }} as scorer,
        kind,
        case when kind = 'score' then own_version end as scorer_version,
        case when kind <> 'segment' then last_day end as day,
        segment_name,
        case kind when 'duplicate_id' then (n_rows - 1) * {{ one_in }} when 'segment' then 1 else n_rows end as n,
        case kind when 'duplicate_id' then {{ _as_text('own_id') }} when 'segment' then null else own_value end as example,
        own_score as score
    from (
        select part, own_id, own_version, own_score, own_value, max(day) as last_day, count(*) as n_rows
        from (
            select
                part,
                day,
                case when part in ({{ ids.part }}, {{ scores.part }}) then id end as own_id,
                case when part in ({{ ids.part }}, {{ scores.part }}) then scorer_version end as own_version,
                case when part = {{ scores.part }} then score end as own_score,
                case part {% for kind in kinds %}when {{ kind.part }} then {{ kind.value }} {% endfor %}end as own_value
            from (select * from {{ rows }} where {{ is_taken }} or problem > 0) as taken
            cross join ({{ _literal_rows({'part': 'integer'}, kinds) }}) as parts
            where case part {% for kind in kinds %}when {{ kind.part }} then {{ kind.condition }} {% endfor %}end
        ) as copies
        group by part, own_id, own_version, own_score, own_value
        having part <> {{ ids.part }} or count(*) > 1
    ) as counted
    inner join ({{ _literal_rows({'part': 'integer', 'kind': 'text', 'segment_name': 'text'}, kinds) }}) as kinds using (part)
{% endmacro %}
