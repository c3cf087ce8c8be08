{#
    One scorer's input in the shape that every model reads, optionally only from `first_day` to `last_day`.
    With a first day alone, rows that have no date count as later.
    It is inlined, not stored, so that an engine reads just the columns and days that a model needs.

    `score`, `label` and `weight` are null where they cannot be used. A row `is_labelled` if it may fit or judge.
#}
{% macro _scorer_rows(scorer, first_day=none, last_day=none) %}
    select
        *,
        cast(scored_at as date) as day,
        score is not null and label is not null
            {{- ' and coalesce(weight > 0, false)' if scorer.weight }}{{ ' and not is_tuned' if scorer.tuned_on }}
                as is_labelled,
        {{ 'false' if dbt_calibration._listed_negatives(scorer)
            else 'label is null and ' ~ dbt_calibration._is_filled_in('given_label') }} as has_bad_label,
        {{ 'weight is null and (label is not null or given_weight is not null)' if scorer.weight
            else 'false' }} as has_bad_weight
    from (
        select
            id,
            scorer_version,
            scored_at,
            raw_score,
            case when {{ dbt_calibration._is_finite('raw_score') }} then raw_score end as score,
            case
                when {{ dbt_calibration._is_boolean('given_label') }} or read_label between 0 and 1 then read_label
            end as label,
            {%- if scorer.weight %}
            case
                when read_weight >= 0 and {{ dbt_calibration._is_finite('read_weight') }} then read_weight
            end as weight,
            {%- else %}
            1 as weight,
            {%- endif %}
            coalesce(given_tuned_on, false) as is_tuned,
            coalesce(given_holdout, false) as is_holdout,
            {%- for segment in dbt_calibration._segment_columns(scorer) %}
            {{ dbt_calibration._segment_value(segment) }} as {{ segment }},
            {%- endfor %}
            {%- for name in scorer.retired_columns %}
            retired_{{ loop.index }},
            {%- endfor %}
            {%- if scorer.cluster %}
            given_cluster,
            {%- endif %}
            given_score,
            given_label,
            given_weight
        from (
            select
                *,
                {{ dbt_calibration._read_number('given_score') }} as raw_score,
                {{ dbt_calibration._scorer_label(scorer, 'given_label') }} as read_label,
                {{ dbt_calibration._read_number('given_weight') }} as read_weight
            from (
                {%- if scorer.file %}
                {{ dbt_calibration._staged_file_columns(scorer) }}
                {%- else %}
                {{ dbt_calibration._given_columns(scorer, dbt_calibration._input_relation(scorer), first_day, last_day) }}
                {%- endif %}
            ) as given
            {%- if first_day %}
            where {{ dbt_calibration._is_between('scored_at', dbt_calibration._midnight(first_day), last_day and dbt_calibration._midnight(last_day, later=1)) }}
            {%- endif %}
            {{ dbt_calibration._compute_once() }}
        ) as typed
    ) as checked
{% endmacro %}


{# The only place where a scorer's own SQL is evaluated. #}
{% macro _given_columns(scorer, relation, first_day=none, last_day=none) %}
    {%- set columns = dbt_calibration._columns_of(relation) %}
    {%- set sql = {} %}
    {%- for key, setting in dbt_calibration._sql_settings(scorer) %}
        {%- do sql.update({setting: dbt_calibration._as_sql(setting, columns)}) %}
    {%- endfor %}
    {%- set id = sql.get(scorer.id) %}
    select
        {{ id }} as id,
        {{ dbt_calibration._as_text(sql.get(scorer.version, "'default'")) }} as scorer_version,
        {{ dbt_calibration._read_timestamp(sql.get(scorer.scored_at, 'cast(null as date)')) }} as scored_at,
        {{ sql.get(scorer.score) }} as given_score,
        {{ sql.get(scorer.label) }} as given_label,
        {{ sql.get(scorer.weight, 1) }} as given_weight,
        {%- for segment in scorer.segments %}
        {{ dbt_calibration._as_text(sql.get(segment)) }} as segment_{{ loop.index }},
        {%- endfor %}
        {%- for name in scorer.retired_columns %}
        {{ dbt_calibration._retired_value(name, columns) }} as retired_{{ loop.index }},
        {%- endfor %}
        {%- if scorer.cluster %}
        {{ dbt_calibration._as_text(sql.get(scorer.cluster)) }} as given_cluster,
        {%- endif %}
        cast({{ sql.get(scorer.tuned_on, 'false') }} as boolean) as given_tuned_on,
        cast({{ sql.get(scorer.holdout) or dbt_calibration._default_holdout(id, sql.get(scorer.cluster)) }} as boolean) as given_holdout
    from {{ relation }}
    where {{ sql.get(scorer.where, 'true') }}
    {%- if first_day and dbt_calibration._is_time_column(scorer.scored_at, relation) %}
        {#- An engine skips partitions only by the bare column. A day either way allows for the session's time zone. #}
        and {{ dbt_calibration._is_between(
            sql[scorer.scored_at], "'%s'" % dbt_calibration._day_after(first_day, -1), last_day and "'%s'" % dbt_calibration._day_after(last_day, 2)
        ) }}
    {%- endif %}
{% endmacro %}


{% macro _is_between(time, start, end) -%}
    ({{ time }} >= {{ start }} {{ 'and %s < %s' % (time, end) if end else 'or %s is null' % time }})
{%- endmacro %}


{% macro _default_holdout(id, cluster=none) -%}
    {%- if cluster -%}
    case when {{ cluster }} is null then {{ dbt_calibration._default_holdout(id) }} else {{ dbt_calibration._default_holdout(cluster) }} end
    {%- else -%}
    {{ dbt_calibration._small_hash([id]) }} < {{ 2 ** 31 // 5 }}
    {%- endif -%}
{%- endmacro %}


{% macro _segment_value(text) -%}
    coalesce({{ text }}, '(none)')
{%- endmacro %}


{# A column that has left `calibrate_by`, for the rows that were served by it. It is null once its columns are gone. #}
{% macro _retired_value(name, columns) -%}
    {%- set words = modules.re.findall('\\w+', name | lower) + [name.strip('"`') | lower] -%}
    {{ dbt_calibration._segment_value(dbt_calibration._as_text(dbt_calibration._as_sql(name, columns)))
        if columns | map('lower') | select('in', words) | list else dbt_calibration._as_text('null') }}
{%- endmacro %}


{# Which of `_scorer_rows` err together. Null for a row that stands alone. #}
{% macro _cluster_of(scorer) -%}
    {{ 'given_cluster' if scorer.cluster else dbt_calibration._as_text('day') }}
{%- endmacro %}


{% macro _input_relation(scorer) %}
    {% if scorer.file %}
        {{ return(ref('dbt_calibration', 'int_calibration_files')) }}
    {% elif scorer.source %}
        {{ return(source(*scorer.source)) }}
    {% elif scorer.model %}
        {{ return(ref(dbt_calibration._package_of(scorer.model), scorer.model) if scorer.model is string else ref(*scorer.model)) }}
    {% endif %}
    {{ return('(select 1 as one) as nothing') }}
{% endmacro %}


{#
    The user's project, unless only another package has a file for this model. A `ref` without a package would
    search by itself, but dbt warns when a package finds the user's model that way.
#}
{% macro _package_of(name) %}
    {% set files = builtins.ref.manifest.files | join('\n') if builtins.ref.manifest is defined else '' %}
    {% set packages = modules.re.findall('(?m)^(\\w+)://.*[/\\\\]' ~ modules.re.escape(name) ~ '\\.(?:sql|py|csv)$', files) %}
    {{ return(packages[0] if packages and project_name not in packages else project_name) }}
{% endmacro %}


{# Declares every input to dbt, for a model that decides only as it runs which of them to read. #}
{% macro _depend_on_inputs() %}
    {%- for scorer in dbt_calibration._scorers() %}
        {%- do dbt_calibration._input_relation(scorer) %}
    {%- endfor %}
{%- endmacro %}


{# A scorer without rows, which gives each union over scorers its columns when there is nothing to read. #}
{% macro _blank_scorer() %}
    {% set settings = dbt_calibration._checked_settings(
        '', {'model': 'none', 'id': '0', 'score': '0', 'label': '0', 'where': 'false'}
    ) %}
    {{ return(dict(
        settings, name='', parent='', score_key='', model=none, class=none,
        first_day=none, last_day=none, is_watched=false, one_in=1, n_read=0
    )) }}
{% endmacro %}


{% macro _segment_columns(scorer) %}
    {% set columns = [] %}
    {% for segment in scorer.segments %}
        {% do columns.append('segment_' ~ loop.index) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}
