{#
    Each scorer with the `first_day` that this build reads, and about how many rows that is, `n_read`.
    It has no first day for a sweep, which reads every day. `kept` is the last build's scan.
#}
{% macro _scorers_to_scan(kept) %}
    {% set scorers = _scorers() %}
    {% set plans = _last_plans(kept) if kept else [] %}
    {% set forced, as_of = _forced_refits(scorers), _requested_as_of() %}
    {% for scorer in scorers %}
        {% do scorer.update({'settings_key': local_md5(tojson(dict(scorer, pin=none))), 'first_day': none}) %}
        {% for plan in plans if plan.settings_key == scorer.settings_key and _can_probe(scorer)
            and not scorer.file and scorer.name not in forced and (as_of or plan.as_of) | string >= plan.as_of %}
            {#- The live fit's window began up to a period before that of a fit made now would. #}
            {% set first_day = _day_after(plan.settled_to, -31 - [scorer.window_days, scorer.monitor_days, _lookbacks()[-1]] | max) %}
            {% do scorer.update({'first_day': first_day}) if not _is_sweep_due(scorer, kept, plan.as_of, first_day) %}
        {% endfor %}
        {% do scorer.update({'n_read': _rows_to_expect(scorer, kept)}) %}
    {% endfor %}
    {{ return(scorers) }}
{% endmacro %}


{# An ephemeral model exists only inside the models that read it. #}
{% macro _can_probe(scorer) %}
    {{ return(_is_building() and not _input_relation(scorer).is_cte) }}
{% endmacro %}


{# This only sizes a sample. So a sweep counts the input, and any other build goes by the last one. #}
{% macro _rows_to_expect(scorer, kept) %}
    {% set query %}
        {%- if _can_probe(scorer) and not scorer.first_day %}
        select count(*) as n from ({{ _scorer_rows(scorer) }}) as scorer_rows
        {%- elif kept %}
        select sum(n_rows) as n
        from {{ kept }}
        where scorer = {{ _text_literal(scorer.name) }} and coalesce(day >= {{ _date_literal(scorer.first_day) }}, true)
        {%- endif %}
    {% endset %}
    {{ return((_rows_of(query)[0].n or 0) | int if query | trim else 2000000) }}
{% endmacro %}


{# Where the last build's clocks stood, for each dated scorer that is calibrated and has no fault that old days could mend. #}
{% macro _last_plans(kept) %}
    {% set registry, lineages = _registry_at_start(), _table_beside('int_calibration_lineages') %}
    {% set query %}
        with counted as (
            select scorer, min(settings_key) as settings_key
            from {{ kept }}
            group by scorer
            having count(case when kind = 'third_label' then 1 end) <= 1
        ),

        calibrators as (
            select *, row_number() over (partition by calibrator_id order by {{ _event_order('desc') }}) as recency
            from ({{ _named_records(registry, 'event') }}) as events
            where not is_reset and event in ('promote', 'uphold', 'refute', 'withdraw')
        ),

        sound as (
            select scorer from calibrators group by scorer having count(case when recency = 1 and event = 'refute' then 1 end) = 0
        )

        select counted.settings_key, {{ _iso_date('max(lineages.scorer_as_of)') }} as as_of, {{ _iso_date('min(lineages.settled_to)') }} as settled_to
        from {{ lineages }} as lineages
        inner join counted on lineages.scorer = counted.scorer
        inner join sound on lineages.scorer = sound.scorer
        where lineages.is_dated and lineages.is_in_use and lineages.refusal is null
        group by counted.settings_key
    {% endset %}
    {{ return(_rows_of(query, needs=lineages)) }}
{% endmacro %}


{#
    Whether a row has opened a new period, or the last week of rows before `first_day` has changed other than by gaining labels.
    Such a change is likely to reach further back. These two probes are all but free where an engine can skip by date.
#}
{% macro _is_sweep_due(scorer, kept, as_of, first_day) %}
    {% set day = modules.datetime.date.fromisoformat(as_of) %}
    {% set next_period = _day_after(as_of, 7 - day.weekday()) if scorer.refit == 'weekly'
        else _day_after(as_of[:8] ~ '01', 31)[:8] ~ '01' %}
    {% set last_day = (_requested_as_of() or run_started_at.date()) | string %}
    {% set own_days = kept ~ " where kind = 'day' and scorer = " ~ _text_literal(scorer.name) ~ ' and day < ' ~ _date_literal(first_day) %}
    {% set last_kept = _rows_of('select ' ~ _iso_date('max(day)') ~ ' as last_day from ' ~ own_days)[0].last_day %}
    {% set week_start = _day_after(last_kept or first_day, -6) %}
    {% set query %}
        select count(*) as one
        from (
            select count(case when role > 0 then 1 end) as n_labelled, {{ _row_checksum(scorer, also=_segment_columns(scorer)) }} as checksum,
                {{ _score_checksum() }} as score_checksum
            from (select *, {{ _row_role() }} as role from ({{ _scorer_rows(scorer, week_start, _day_after(first_day, -1)) }}) as scorer_rows) as week_rows
            union all
            select -(n_fit + n_holdout), -segment_checksum, -score_checksum
            from {{ own_days }} and day >= {{ _date_literal(week_start) }}
        ) as sides
        having sum(score_checksum) <> 0 or (sum(checksum) <> 0 and sum(n_labelled) <= 0)
        union all
        select one from (select 1 as one from ({{ _scorer_rows(scorer, next_period, last_day) }}) as scorer_rows limit 1) as opened
    {% endset %}
    {{ return(_rows_of(query) | length > 0) }}
{% endmacro %}
