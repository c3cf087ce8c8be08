{# A boolean, a number or true/false/yes/no as a number. Null where it is none of those. #}
{% macro _read_label(value) -%}
    coalesce(
        {{ dbt_calibration._read_number(value, may_be_boolean=true) }},
        case {{ dbt_calibration._read_word(value) }}
            when 'true' then 1 when 'yes' then 1 when 'false' then 0 when 'no' then 0
        end
    )
{%- endmacro %}


{# Null and blank both mean not labelled yet. #}
{% macro _is_filled_in(value) -%}
    ({{ value }} is not null and {{ dbt_calibration._read_word(value) }} is distinct from '')
{%- endmacro %}


{# A scorer's label as a number, after its `classes` or `positive_label`. #}
{% macro _scorer_label(scorer, value) -%}
    {%- if scorer.classes -%}
    {%- set outcome -%}
    case
        {%- for class in scorer.classes %}
        when {{ dbt_calibration._label_is(value, class) }} then {{ 1 if class == scorer['class'] else 0 }}
        {%- endfor %}
    end
    {%- endset -%}
    {{ dbt_calibration._as_double(outcome) }}
    {%- elif scorer.positive_label is not none -%}
    {%- set outcome -%}
    case
        when {{ dbt_calibration._label_is(value, scorer.positive_label) }} then 1
        {%- for name in dbt_calibration._listed_negatives(scorer) %}
        when {{ dbt_calibration._label_is(value, name) }} then 0
        {%- else %}
        when lower(trim({{ dbt_calibration._as_text(value) }})) not in ('', 'nan') then 0
        {%- endfor %}
    end
    {%- endset -%}
    {{ dbt_calibration._as_double(outcome) }}
    {%- else -%}
    {{ dbt_calibration._read_label(value) }}
    {%- endif -%}
{%- endmacro %}


{# A name that is a number or, in YAML, a boolean matches every spelling of that value. #}
{% macro _label_is(value, name) -%}
    {%- if name is number or modules.re.fullmatch('-?(0|[1-9]\\d{0,8})', name) -%}
    {{ dbt_calibration._read_label(value) }} = {{ dbt_calibration._double_literal(name | float) }}
    {%- else -%}
    lower(trim({{ dbt_calibration._as_text(value) }})) = lower({{ dbt_calibration._text_literal(name | trim) }})
    {%- endif -%}
{%- endmacro %}


{% macro _listed_negatives(scorer) %}
    {{ return([] if scorer.negative_labels in [none, 'others'] else scorer.negative_labels) }}
{% endmacro %}


{# Whether the settings merely assume that whatever is not `positive_label` is negative. #}
{% macro _assumes_negatives(scorer) %}
    {{ return(scorer.positive_label is not none and not scorer.negative_labels) }}
{% endmacro %}


{# What the label of one of `_scorer_rows` is called, the same for every spelling. #}
{% macro _label_name() -%}
    coalesce(
        {{ dbt_calibration._as_text(dbt_calibration._read_number('given_label', may_be_boolean=true)) }},
        lower(trim({{ dbt_calibration._as_text('given_label') }}))
    )
{%- endmacro %}
