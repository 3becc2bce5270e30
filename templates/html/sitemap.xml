<?xml version="1.0" encoding="UTF-8"?>
{% set list, item = ["sitemapindex", "sitemap"] if of_maps else ["urlset", "url"] %}
<{{ list }} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{% for path in paths %}
<{{ item }}><loc>{{ base_url }}{{ path }}</loc></{{ item }}>
{% endfor %}
</{{ list }}>
