openapi: 3.1.0
info:
  title: Runwire
  description: An agent server. Start a run on a thread, and follow each step as Server-Sent Events. A body is read as JSON whatever its Content-Type, and an empty one is `{}`.
  license:
    name: MIT
    identifier: MIT
  version: 0.3.0
paths:
  /v1/threads:
    get:
      tags:
      - threads
      summary: List threads
      description: Most recently active first. `metadata.KEY=VALUE` filters, any number of times.
      operationId: list_threads
      parameters:
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          format: int32
          default: 50
          maximum: 200
          minimum: 1
      - name: cursor
        in: query
        required: false
        schema:
          type: string
      - name: external_id
        in: query
        required: false
        schema:
          type: string
      - name: q
        in: query
        description: Only threads whose title and preview hold each of these words, in any case, also as part of a longer word.
        required: false
        schema:
          type: string
      - name: held
        in: query
        description: Only threads that have been handed to a person, or only the others.
        required: false
        schema:
          type: boolean
      - name: metadata
        in: query
        required: false
        style: form
        explode: true
        description: Filters, each sent as `metadata.KEY=VALUE`. The names in this object include the `metadata.`.
        schema:
          type: object
          propertyNames:
            pattern: ^metadata\.
          additionalProperties:
            type: string
        example:
          metadata.customer: acme
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: A page of threads
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Thread'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
    post:
      tags:
      - threads
      summary: Create a thread
      operationId: create_thread
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          type:
          - string
          - 'null'
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CreateThread'
            example:
              title: Trip
        required: true
      responses:
        '200':
          description: The thread that already has this `external_id`
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Thread'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        '201':
          description: The new thread
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Thread'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
  /v1/threads/{id}:
    get:
      tags:
      - threads
      summary: Get a thread
      operationId: get_thread
      responses:
        '200':
          description: The thread
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Thread'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      security:
      - bearer: []
    delete:
      tags:
      - threads
      summary: Delete a thread
      description: Cancels its runs, ends its streams, and removes all its data, its sub-agents' threads included.
      operationId: delete_thread
      responses:
        '204':
          description: Deleted
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      security:
      - bearer: []
    patch:
      tags:
      - threads
      summary: Change a thread
      operationId: update_thread
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/UpdateThread'
            example:
              title: Trip to Oslo
        required: true
      responses:
        '200':
          description: The changed thread
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Thread'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      security:
      - bearer: []
  /v1/threads/{id}/fork:
    post:
      tags:
      - threads
      summary: Fork a thread
      description: The copy has the messages, with their reasoning state, but no runs or events. It outlives the original.
      operationId: fork_thread
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          type:
          - string
          - 'null'
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ForkThread'
        required: true
      responses:
        '201':
          description: The new thread
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Thread'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
  /v1/threads/{id}/messages:
    get:
      tags:
      - threads
      summary: List a thread's messages
      description: Oldest first, or newest first with `order=desc`.
      operationId: list_messages
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          format: int32
          default: 50
          maximum: 200
          minimum: 1
      - name: cursor
        in: query
        required: false
        schema:
          type: string
      - name: order
        in: query
        required: false
        schema:
          type: string
          enum:
          - asc
          - desc
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: A page of messages
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Message'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
    post:
      tags:
      - threads
      summary: Add a message
      description: This is a turn without a model call, so streams see it. During a run it is a 409.
      operationId: add_message
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          type:
          - string
          - 'null'
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AddMessage'
            example:
              role: user
              content: Hello
        required: true
      responses:
        '201':
          description: The new message
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Message'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
  /v1/runs:
    get:
      tags:
      - runs
      summary: List runs
      description: Newest first, sub-agents' runs included. `metadata.KEY=VALUE` filters, any number of times.
      operationId: list_runs
      parameters:
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          format: int32
          default: 50
          maximum: 200
          minimum: 1
      - name: cursor
        in: query
        required: false
        schema:
          type: string
      - name: status
        in: query
        required: false
        schema:
          $ref: '#/components/schemas/RunStatus'
      - name: schedule_id
        in: query
        description: Only the runs that this schedule has started.
        required: false
        schema:
          $ref: '#/components/schemas/ScheduleId'
      - name: agent
        in: query
        description: The agent's name.
        required: false
        schema:
          type: string
      - name: error_type
        in: query
        description: Only runs that failed with this.
        required: false
        schema:
          $ref: '#/components/schemas/ErrorType'
      - name: trial
        in: query
        description: Only trials, or none.
        required: false
        schema:
          type: boolean
      - name: parent_run_id
        in: query
        description: Only the runs that this one started, such as its sub-agents'.
        required: false
        schema:
          $ref: '#/components/schemas/RunId'
      - name: created_after
        in: query
        description: Only runs created later than this.
        required: false
        schema:
          $ref: '#/components/schemas/Timestamp'
      - name: created_before
        in: query
        description: Only runs created earlier than this.
        required: false
        schema:
          $ref: '#/components/schemas/Timestamp'
      - name: metadata
        in: query
        required: false
        style: form
        explode: true
        description: Filters, each sent as `metadata.KEY=VALUE`. The names in this object include the `metadata.`.
        schema:
          type: object
          propertyNames:
            pattern: ^metadata\.
          additionalProperties:
            type: string
        example:
          metadata.customer: acme
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: A page of runs
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Run'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
    post:
      tags:
      - runs
      summary: Start a run on a new thread
      operationId: create_run
      parameters:
      - name: kinds
        in: query
        description: Send only these kinds, separated by commas.
        required: false
        schema:
          type: string
      - name: named
        in: query
        description: 'Add `event: KIND` to each frame, for `addEventListener`.'
        required: false
        schema:
          type: boolean
      - name: subagents
        in: query
        description: Also send the events of sub-agents, and of theirs. Ids then say where each of them stands.
        required: false
        schema:
          type: boolean
      - name: compact
        in: query
        description: 'Send a tool''s result once: the `message_created` that follows its event has an empty `content`, and no text parts.'
        required: false
        schema:
          type: boolean
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          type:
          - string
          - 'null'
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      - name: Runwire-Context
        in: header
        required: false
        schema:
          type: string
        description: 'With a key: the run''s `context`, as a percent-encoded JSON object.'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CreateRun'
            example:
              input: Hello
              stream: false
        required: true
      responses:
        '200':
          description: The run's events, or the run once it has ended or paused
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Run'
            text/event-stream:
              schema:
                type: object
                description: One frame of the stream
                required:
                - data
                properties:
                  id:
                    type: string
                    description: '`SEQ`, or `TURN:SEQ` in a thread''s stream. Send the last one as `Last-Event-ID` or `?after=` to resume.'
                  event:
                    type: string
                    description: The event's `kind`. Only with `?named=true`.
                  data:
                    type: string
                    description: One event, as a line of JSON.
                    contentMediaType: application/json
                    contentSchema:
                      $ref: '#/components/schemas/Event'
              example: |
                id: 6
                data: {"kind":"llm_stream_chunk","seq":6,"run_id":"019b7a4e-52c4-7b12-8e55-0f3a7c91d6e2","turn":1,"time":"2026-05-01T09:30:00.640Z","content_chunk":"Hi!"}
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
            Runwire-Run-Id:
              schema:
                $ref: '#/components/schemas/RunId'
            Runwire-Thread-Id:
              schema:
                $ref: '#/components/schemas/ThreadId'
        '202':
          description: The run, which goes on in the background
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Run'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
            Runwire-Run-Id:
              schema:
                $ref: '#/components/schemas/RunId'
            Runwire-Thread-Id:
              schema:
                $ref: '#/components/schemas/ThreadId'
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
  /v1/threads/{id}/runs:
    get:
      tags:
      - runs
      summary: List a thread's runs
      description: Newest first. `metadata.KEY=VALUE` filters, any number of times.
      operationId: list_thread_runs
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          format: int32
          default: 50
          maximum: 200
          minimum: 1
      - name: cursor
        in: query
        required: false
        schema:
          type: string
      - name: status
        in: query
        required: false
        schema:
          $ref: '#/components/schemas/RunStatus'
      - name: schedule_id
        in: query
        description: Only the runs that this schedule has started.
        required: false
        schema:
          $ref: '#/components/schemas/ScheduleId'
      - name: agent
        in: query
        description: The agent's name.
        required: false
        schema:
          type: string
      - name: error_type
        in: query
        description: Only runs that failed with this.
        required: false
        schema:
          $ref: '#/components/schemas/ErrorType'
      - name: trial
        in: query
        description: Only trials, or none.
        required: false
        schema:
          type: boolean
      - name: parent_run_id
        in: query
        description: Only the runs that this one started, such as its sub-agents'.
        required: false
        schema:
          $ref: '#/components/schemas/RunId'
      - name: created_after
        in: query
        description: Only runs created later than this.
        required: false
        schema:
          $ref: '#/components/schemas/Timestamp'
      - name: created_before
        in: query
        description: Only runs created earlier than this.
        required: false
        schema:
          $ref: '#/components/schemas/Timestamp'
      - name: metadata
        in: query
        required: false
        style: form
        explode: true
        description: Filters, each sent as `metadata.KEY=VALUE`. The names in this object include the `metadata.`.
        schema:
          type: object
          propertyNames:
            pattern: ^metadata\.
          additionalProperties:
            type: string
        example:
          metadata.customer: acme
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: A page of runs
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Run'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
    post:
      tags:
      - runs
      summary: Start a run on a thread
      operationId: create_thread_run
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: kinds
        in: query
        description: Send only these kinds, separated by commas.
        required: false
        schema:
          type: string
      - name: named
        in: query
        description: 'Add `event: KIND` to each frame, for `addEventListener`.'
        required: false
        schema:
          type: boolean
      - name: subagents
        in: query
        description: Also send the events of sub-agents, and of theirs. Ids then say where each of them stands.
        required: false
        schema:
          type: boolean
      - name: compact
        in: query
        description: 'Send a tool''s result once: the `message_created` that follows its event has an empty `content`, and no text parts.'
        required: false
        schema:
          type: boolean
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          type:
          - string
          - 'null'
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      - name: Runwire-Context
        in: header
        required: false
        schema:
          type: string
        description: 'With a key: the run''s `context`, as a percent-encoded JSON object.'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CreateRun'
            example:
              input: Hello
        required: true
      responses:
        '200':
          description: The run's events, or the run once it has ended or paused
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Run'
            text/event-stream:
              schema:
                type: object
                description: One frame of the stream
                required:
                - data
                properties:
                  id:
                    type: string
                    description: '`SEQ`, or `TURN:SEQ` in a thread''s stream. Send the last one as `Last-Event-ID` or `?after=` to resume.'
                  event:
                    type: string
                    description: The event's `kind`. Only with `?named=true`.
                  data:
                    type: string
                    description: One event, as a line of JSON.
                    contentMediaType: application/json
                    contentSchema:
                      $ref: '#/components/schemas/Event'
              example: |
                id: 6
                data: {"kind":"llm_stream_chunk","seq":6,"run_id":"019b7a4e-52c4-7b12-8e55-0f3a7c91d6e2","turn":1,"time":"2026-05-01T09:30:00.640Z","content_chunk":"Hi!"}
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
            Runwire-Run-Id:
              schema:
                $ref: '#/components/schemas/RunId'
            Runwire-Thread-Id:
              schema:
                $ref: '#/components/schemas/ThreadId'
        '202':
          description: The run, which goes on in the background
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Run'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
            Runwire-Run-Id:
              schema:
                $ref: '#/components/schemas/RunId'
            Runwire-Thread-Id:
              schema:
                $ref: '#/components/schemas/ThreadId'
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
  /v1/runs/{id}/retry:
    post:
      tags:
      - runs
      summary: Retry a run
      description: |-
        Starts a failed or cancelled run again with all its settings, under the caller's rights. The new run goes on from
        the messages that the old one has left: on the same thread, or on a fork if other runs have followed.
      operationId: retry_run
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: kinds
        in: query
        description: Send only these kinds, separated by commas.
        required: false
        schema:
          type: string
      - name: named
        in: query
        description: 'Add `event: KIND` to each frame, for `addEventListener`.'
        required: false
        schema:
          type: boolean
      - name: subagents
        in: query
        description: Also send the events of sub-agents, and of theirs. Ids then say where each of them stands.
        required: false
        schema:
          type: boolean
      - name: compact
        in: query
        description: 'Send a tool''s result once: the `message_created` that follows its event has an empty `content`, and no text parts.'
        required: false
        schema:
          type: boolean
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          type:
          - string
          - 'null'
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      - name: Runwire-Context
        in: header
        required: false
        schema:
          type: string
        description: 'With a key: the run''s `context`, as a percent-encoded JSON object.'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RetryRun'
            example:
              stream: false
        required: true
      responses:
        '200':
          description: The new run's events, or that run once it has ended or paused
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Run'
            text/event-stream:
              schema:
                type: object
                description: One frame of the stream
                required:
                - data
                properties:
                  id:
                    type: string
                    description: '`SEQ`, or `TURN:SEQ` in a thread''s stream. Send the last one as `Last-Event-ID` or `?after=` to resume.'
                  event:
                    type: string
                    description: The event's `kind`. Only with `?named=true`.
                  data:
                    type: string
                    description: One event, as a line of JSON.
                    contentMediaType: application/json
                    contentSchema:
                      $ref: '#/components/schemas/Event'
              example: |
                id: 6
                data: {"kind":"llm_stream_chunk","seq":6,"run_id":"019b7a4e-52c4-7b12-8e55-0f3a7c91d6e2","turn":1,"time":"2026-05-01T09:30:00.640Z","content_chunk":"Hi!"}
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
            Runwire-Run-Id:
              schema:
                $ref: '#/components/schemas/RunId'
            Runwire-Thread-Id:
              schema:
                $ref: '#/components/schemas/ThreadId'
        '202':
          description: The new run, which goes on in the background
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Run'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
            Runwire-Run-Id:
              schema:
                $ref: '#/components/schemas/RunId'
            Runwire-Thread-Id:
              schema:
                $ref: '#/components/schemas/ThreadId'
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
      x-example-needs: Set RUN_ID to that of a run that has failed or been cancelled.
  /v1/runs/{id}:
    get:
      tags:
      - runs
      summary: Get a run
      operationId: get_run
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: wait
        in: query
        description: Hold the answer for up to this many seconds, until the run ends or pauses.
        required: false
        schema:
          type: number
          format: double
          maximum: 3600
          minimum: 0
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: The run
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Run'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
            Runwire-Run-Id:
              schema:
                $ref: '#/components/schemas/RunId'
            Runwire-Thread-Id:
              schema:
                $ref: '#/components/schemas/ThreadId'
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
    patch:
      tags:
      - runs
      summary: Change a run
      description: In any state, for a rating or a label that lists can then filter by.
      operationId: update_run
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/UpdateRun'
            example:
              metadata:
                rating: 5
        required: true
      responses:
        '200':
          description: The changed run
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Run'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
            Runwire-Run-Id:
              schema:
                $ref: '#/components/schemas/RunId'
            Runwire-Thread-Id:
              schema:
                $ref: '#/components/schemas/ThreadId'
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      security:
      - bearer: []
  /v1/runs/{id}/cancel:
    post:
      tags:
      - runs
      summary: Cancel a run
      description: From any node, in any state, any number of times. Waits for the run's end, for at most one lease.
      operationId: cancel_run
      responses:
        '200':
          description: The run
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Run'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
            Runwire-Run-Id:
              schema:
                $ref: '#/components/schemas/RunId'
            Runwire-Thread-Id:
              schema:
                $ref: '#/components/schemas/ThreadId'
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      security:
      - bearer: []
  /v1/runs/{id}/settings:
    get:
      tags:
      - runs
      summary: Get a run's settings
      description: The context and the overrides that its request had. End users get 403.
      operationId: get_run_settings
      responses:
        '200':
          description: The settings
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RunSettings'
              example:
                context:
                  customer: 7
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      security:
      - bearer: []
      x-example-needs: Set RUN_ID to that of a run which was started with a context.
  /v1/runs/{id}/requests/{n}:
    get:
      tags:
      - runs
      summary: Get what a model was sent
      description: The body of one model call, in its provider's protocol and without credentials. End users get 403.
      operationId: get_model_request
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: n
        in: path
        description: Counts the run's `llm_request` events, from 1
        required: true
        schema:
          type: integer
          format: int32
          minimum: 1
        example: 1
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: The request's body
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
              example:
                model: gpt-5
                messages:
                - role: user
                  content: Hello
                stream: true
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
  /v1/runs/{id}/replay:
    post:
      tags:
      - runs
      summary: Replay a run
      description: Runs the same turn again on a fork of the thread as it was before that turn, and answers as starting a run does.
      operationId: replay_run
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: kinds
        in: query
        description: Send only these kinds, separated by commas.
        required: false
        schema:
          type: string
      - name: named
        in: query
        description: 'Add `event: KIND` to each frame, for `addEventListener`.'
        required: false
        schema:
          type: boolean
      - name: subagents
        in: query
        description: Also send the events of sub-agents, and of theirs. Ids then say where each of them stands.
        required: false
        schema:
          type: boolean
      - name: compact
        in: query
        description: 'Send a tool''s result once: the `message_created` that follows its event has an empty `content`, and no text parts.'
        required: false
        schema:
          type: boolean
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          type:
          - string
          - 'null'
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      - name: Runwire-Context
        in: header
        required: false
        schema:
          type: string
        description: 'With a key: the run''s `context`, as a percent-encoded JSON object.'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReplayRun'
            example:
              instructions: Be brief.
              stream: false
        required: true
      responses:
        '200':
          description: The new run's events, or that run once it has ended or paused
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Run'
            text/event-stream:
              schema:
                type: object
                description: One frame of the stream
                required:
                - data
                properties:
                  id:
                    type: string
                    description: '`SEQ`, or `TURN:SEQ` in a thread''s stream. Send the last one as `Last-Event-ID` or `?after=` to resume.'
                  event:
                    type: string
                    description: The event's `kind`. Only with `?named=true`.
                  data:
                    type: string
                    description: One event, as a line of JSON.
                    contentMediaType: application/json
                    contentSchema:
                      $ref: '#/components/schemas/Event'
              example: |
                id: 6
                data: {"kind":"llm_stream_chunk","seq":6,"run_id":"019b7a4e-52c4-7b12-8e55-0f3a7c91d6e2","turn":1,"time":"2026-05-01T09:30:00.640Z","content_chunk":"Hi!"}
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
            Runwire-Run-Id:
              schema:
                $ref: '#/components/schemas/RunId'
            Runwire-Thread-Id:
              schema:
                $ref: '#/components/schemas/ThreadId'
        '202':
          description: The new run, which goes on in the background
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Run'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
            Runwire-Run-Id:
              schema:
                $ref: '#/components/schemas/RunId'
            Runwire-Thread-Id:
              schema:
                $ref: '#/components/schemas/ThreadId'
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
  /v1/trials:
    post:
      tags:
      - runs
      summary: Start a trial
      description: |-
        A run on a thread of its own that calls no HTTP or MCP tool or sub-agent, never pauses, fires no webhook and writes no
        note. It is the caller's, and is metered. End users get 403.
      operationId: create_trial
      parameters:
      - name: kinds
        in: query
        description: Send only these kinds, separated by commas.
        required: false
        schema:
          type: string
      - name: named
        in: query
        description: 'Add `event: KIND` to each frame, for `addEventListener`.'
        required: false
        schema:
          type: boolean
      - name: subagents
        in: query
        description: Also send the events of sub-agents, and of theirs. Ids then say where each of them stands.
        required: false
        schema:
          type: boolean
      - name: compact
        in: query
        description: 'Send a tool''s result once: the `message_created` that follows its event has an empty `content`, and no text parts.'
        required: false
        schema:
          type: boolean
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          type:
          - string
          - 'null'
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      - name: Runwire-Context
        in: header
        required: false
        schema:
          type: string
        description: 'With a key: the run''s `context`, as a percent-encoded JSON object.'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CreateTrial'
            example:
              run:
                input: Hello
                stream: false
              tools:
              - name: weather
                result: Snow
        required: true
      responses:
        '200':
          description: The run's events, or the run once it has ended
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Run'
            text/event-stream:
              schema:
                type: object
                description: One frame of the stream
                required:
                - data
                properties:
                  id:
                    type: string
                  event:
                    type: string
                  data:
                    type: string
              example: |
                id: 6
                data: {"kind":"llm_stream_chunk","seq":6,"run_id":"019b7a4e-52c4-7b12-8e55-0f3a7c91d6e2","turn":1,"time":"2026-05-01T09:30:00.640Z","content_chunk":"Hi!"}
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        '202':
          description: The run, which goes on in the background
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Run'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
  /v1/runs/{id}/actions:
    post:
      tags:
      - runs
      summary: Answer a paused run
      description: |-
        One request answers all of a pause's actions. The first answer wins, and a later one is a 409.
        A running run takes the answers for its sub-agents: all of one's actions, or of several.
        Waits for the run to go on, for at most one lease.
      operationId: answer_actions
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AnswerActions'
            example:
              actions:
              - tool_call_id: $TOOL_CALL_ID
                approved: true
        required: true
      responses:
        '200':
          description: The run
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Run'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
            Runwire-Run-Id:
              schema:
                $ref: '#/components/schemas/RunId'
            Runwire-Thread-Id:
              schema:
                $ref: '#/components/schemas/ThreadId'
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      security:
      - bearer: []
      x-example-needs: Set RUN_ID and TOOL_CALL_ID to those of a run that waits for an approval.
  /v1/runs/{id}/callback:
    post:
      tags:
      - runs
      summary: Report on a deferred call
      description: |-
        A deferred tool gets this URL, with its token, in the header `Runwire-Callback`. The first result or error wins,
        and sending it again is harmless. Anything else after the call's end is a 409: `call_finished`, `call_timed_out`
        or `call_cancelled`.
      operationId: post_callback
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PostCallback'
            example:
              result: Done
        required: true
      responses:
        '200':
          description: What became of the post
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CallbackReceipt'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      security:
      - callback: []
      x-example-needs: Set RUN_ID and TOKEN to those in the Runwire-Callback header of a deferred tool's call.
  /v1/runs/{id}/events:
    get:
      tags:
      - events
      summary: Follow a run
      description: |-
        Each frame's `data` is an `Event`, and its `id` the event's `seq`. The stream stays open through a
        pause, and closes after `execution_complete`.
      operationId: stream_run
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: after
        in: query
        description: Start after the event with this id. `Last-Event-ID` overrides it.
        required: false
        schema:
          type: string
      - name: kinds
        in: query
        description: Send only these kinds, separated by commas.
        required: false
        schema:
          type: string
      - name: named
        in: query
        description: 'Add `event: KIND` to each frame, for `addEventListener`.'
        required: false
        schema:
          type: boolean
      - name: subagents
        in: query
        description: Also send the events of sub-agents, and of theirs. Ids then say where each of them stands.
        required: false
        schema:
          type: boolean
      - name: compact
        in: query
        description: 'Send a tool''s result once: the `message_created` that follows its event has an empty `content`, and no text parts.'
        required: false
        schema:
          type: boolean
      - name: ticket
        in: query
        description: 'In place of `Authorization`: from `POST /v1/threads/{id}/tickets`.'
        required: false
        schema:
          type: string
      - name: Last-Event-ID
        in: header
        required: false
        schema:
          type:
          - string
          - 'null'
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: The run's events
          content:
            text/event-stream:
              schema:
                type: object
                description: One frame of the stream
                required:
                - data
                properties:
                  id:
                    type: string
                    description: '`SEQ`, or `TURN:SEQ` in a thread''s stream. Send the last one as `Last-Event-ID` or `?after=` to resume.'
                  event:
                    type: string
                    description: The event's `kind`. Only with `?named=true`.
                  data:
                    type: string
                    description: One event, as a line of JSON.
                    contentMediaType: application/json
                    contentSchema:
                      $ref: '#/components/schemas/Event'
              example: |
                id: 6
                data: {"kind":"llm_stream_chunk","seq":6,"run_id":"019b7a4e-52c4-7b12-8e55-0f3a7c91d6e2","turn":1,"time":"2026-05-01T09:30:00.640Z","content_chunk":"Hi!"}
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
            Runwire-Run-Id:
              schema:
                $ref: '#/components/schemas/RunId'
            Runwire-Thread-Id:
              schema:
                $ref: '#/components/schemas/ThreadId'
        '204':
          description: The run has ended, and nothing is left to send
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
            Runwire-Run-Id:
              schema:
                $ref: '#/components/schemas/RunId'
            Runwire-Thread-Id:
              schema:
                $ref: '#/components/schemas/ThreadId'
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
      - ticket: []
  /v1/threads/{id}/events:
    get:
      tags:
      - events
      summary: Follow a thread
      description: |-
        All its runs' events in turn order, with ids `TURN:SEQ`; `N:0` is the start of turn N. The stream
        stays open for later runs, until the token, key or ticket that opened it ends.
      operationId: stream_thread
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: after
        in: query
        description: Start after the event with this id. `Last-Event-ID` overrides it.
        required: false
        schema:
          type: string
      - name: kinds
        in: query
        description: Send only these kinds, separated by commas.
        required: false
        schema:
          type: string
      - name: named
        in: query
        description: 'Add `event: KIND` to each frame, for `addEventListener`.'
        required: false
        schema:
          type: boolean
      - name: subagents
        in: query
        description: Also send the events of sub-agents, and of theirs. Ids then say where each of them stands.
        required: false
        schema:
          type: boolean
      - name: compact
        in: query
        description: 'Send a tool''s result once: the `message_created` that follows its event has an empty `content`, and no text parts.'
        required: false
        schema:
          type: boolean
      - name: ticket
        in: query
        description: 'In place of `Authorization`: from `POST /v1/threads/{id}/tickets`.'
        required: false
        schema:
          type: string
      - name: Last-Event-ID
        in: header
        required: false
        schema:
          type:
          - string
          - 'null'
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: The thread's events
          content:
            text/event-stream:
              schema:
                type: object
                description: One frame of the stream
                required:
                - data
                properties:
                  id:
                    type: string
                    description: '`SEQ`, or `TURN:SEQ` in a thread''s stream. Send the last one as `Last-Event-ID` or `?after=` to resume.'
                  event:
                    type: string
                    description: The event's `kind`. Only with `?named=true`.
                  data:
                    type: string
                    description: One event, as a line of JSON.
                    contentMediaType: application/json
                    contentSchema:
                      $ref: '#/components/schemas/Event'
              example: |
                id: 1:6
                data: {"kind":"llm_stream_chunk","seq":6,"run_id":"019b7a4e-52c4-7b12-8e55-0f3a7c91d6e2","turn":1,"time":"2026-05-01T09:30:00.640Z","content_chunk":"Hi!"}
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
      - ticket: []
  /v1/threads/{id}/tickets:
    post:
      tags:
      - events
      summary: Create a ticket
      description: |-
        `?ticket=` reads this thread's and its runs' event streams and nothing else, on any node, any number
        of times. It lasts for 12 hours, but ends with the key that made it, or with the token: at that token's
        expiry, or after 10 minutes if that is later.
      operationId: create_ticket
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/CreateTicket'
              - type: 'null'
      responses:
        '201':
          description: The new ticket
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ticket'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      security:
      - bearer: []
  /v1/chats:
    get:
      tags:
      - adapters
      summary: List chats
      description: The caller's own, most recently active first. A chat is listed once, however many versions it has.
      operationId: list_chats
      parameters:
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          format: int32
          default: 50
          maximum: 200
          minimum: 1
      - name: cursor
        in: query
        description: OpenAI's clients call it `after`.
        required: false
        schema:
          type: string
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: A page of chats
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Chat'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
  /v1/chats/{chat_id}:
    get:
      tags:
      - adapters
      summary: Get a chat
      operationId: get_chat
      parameters:
      - name: chat_id
        in: path
        required: true
        schema:
          type: string
        example: example
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: The chat
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Chat'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
      x-example-after: send_ai_sdk_chat
    delete:
      tags:
      - adapters
      summary: Delete a chat
      description: Deletes its thread and all its earlier versions, which cancels their runs.
      operationId: delete_chat
      parameters:
      - name: chat_id
        in: path
        required: true
        schema:
          type: string
        example: example
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '204':
          description: Deleted
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
      x-example-after: send_ai_sdk_chat
    patch:
      tags:
      - adapters
      summary: Rename a chat
      operationId: update_chat
      parameters:
      - name: chat_id
        in: path
        required: true
        schema:
          type: string
        example: example
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/UpdateChat'
            example:
              title: Trip
        required: true
      responses:
        '200':
          description: The changed chat
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Chat'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
      x-example-after: send_ai_sdk_chat
  /v1/threads/{id}/workspace:
    get:
      tags:
      - workspace
      summary: List a thread's workspace
      description: By path.
      operationId: list_workspace
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: at
        in: query
        description: A message's `id` or `block_id`, for the workspace as it was after that message and before the next.
        required: false
        schema:
          type: string
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          format: int32
          default: 50
          maximum: 200
          minimum: 1
      - name: cursor
        in: query
        description: OpenAI's clients call it `after`.
        required: false
        schema:
          type: string
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: A page of files
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_WorkspaceEntry'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
  /v1/threads/{id}/workspace/{path}:
    get:
      tags:
      - workspace
      summary: Download a workspace's file
      description: As an attachment that a browser does not run. The path may have slashes.
      operationId: get_workspace_file
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: path
        in: path
        required: true
        schema:
          type: string
        example: notes/hello.txt
      - name: at
        in: query
        description: A message's `id` or `block_id`, for the workspace as it was after that message and before the next.
        required: false
        schema:
          type: string
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: The file's bytes
          content:
            '*/*':
              example: Hello
            application/octet-stream:
              schema:
                type: string
                format: binary
                description: The same answer, read as bytes
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
      x-example-after: put_workspace_file
    put:
      tags:
      - workspace
      summary: Write a workspace's file
      description: The body is the file's bytes, whatever its Content-Type. It is a 409 while a run is working on the thread.
      operationId: put_workspace_file
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: path
        in: path
        required: true
        schema:
          type: string
        example: notes/hello.txt
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      requestBody:
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
        required: true
      responses:
        '200':
          description: The file
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WorkspaceEntry'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
    delete:
      tags:
      - workspace
      summary: Delete a workspace's file
      description: The workspace at earlier messages keeps it.
      operationId: delete_workspace_file
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: path
        in: path
        required: true
        schema:
          type: string
        example: notes/hello.txt
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '204':
          description: Deleted
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
      x-example-after: put_workspace_file
  /v1/file-link:
    get:
      tags:
      - workspace
      summary: Download a file that a tool was given
      description: A tool gets this URL for an argument whose `format` is `file`. It needs no key, and lasts for 15 minutes.
      operationId: get_linked_file
      responses:
        '200':
          description: The file's bytes
          content:
            '*/*':
              example: Hello
            application/octet-stream:
              schema:
                type: string
                format: binary
                description: The same answer, read as bytes
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - callback: []
      x-example-needs: Set TOKEN to that in the URL which a tool has got for a file.
  /v1/schedules:
    get:
      tags:
      - schedules
      summary: List schedules
      description: Newest first. `metadata.KEY=VALUE` filters, any number of times.
      operationId: list_schedules
      parameters:
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          format: int32
          default: 50
          maximum: 200
          minimum: 1
      - name: cursor
        in: query
        required: false
        schema:
          type: string
      - name: metadata
        in: query
        required: false
        style: form
        explode: true
        description: Filters, each sent as `metadata.KEY=VALUE`. The names in this object include the `metadata.`.
        schema:
          type: object
          propertyNames:
            pattern: ^metadata\.
          additionalProperties:
            type: string
        example:
          metadata.customer: acme
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: A page of schedules
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Schedule'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
    post:
      tags:
      - schedules
      summary: Create a schedule
      description: Its runs have the caller's owner, context and rights.
      operationId: create_schedule
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          type:
          - string
          - 'null'
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      - name: Runwire-Context
        in: header
        required: false
        schema:
          type: string
        description: 'With a key: the run''s `context`, as a percent-encoded JSON object.'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CreateSchedule'
            example:
              cron: 0 9 * * MON
              run:
                input: Plan my week
              paused: true
        required: true
      responses:
        '201':
          description: The schedule
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Schedule'
          headers:
            ETag:
              description: For `If-Match` in a later change
              schema:
                type: string
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
  /v1/schedules/preview:
    post:
      tags:
      - schedules
      summary: Preview a schedule's times
      description: When a schedule with this `cron` would fire. Nothing is stored.
      operationId: preview_schedule
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PreviewSchedule'
            example:
              cron: 0 9 * * MON
              timezone: Europe/Oslo
        required: true
      responses:
        '200':
          description: The times
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SchedulePreview'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
      parameters:
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
  /v1/schedules/{id}:
    get:
      tags:
      - schedules
      summary: Get a schedule
      operationId: get_schedule
      responses:
        '200':
          description: The schedule
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Schedule'
          headers:
            ETag:
              description: For `If-Match` in a later change
              schema:
                type: string
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      security:
      - bearer: []
    delete:
      tags:
      - schedules
      summary: Delete a schedule
      description: Its runs stay, and one that is under way goes on.
      operationId: delete_schedule
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: If-Match
        in: header
        description: An `ETag`. Any but the current one is a 412
        required: false
        schema:
          type:
          - string
          - 'null'
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '204':
          description: It is gone
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
    patch:
      tags:
      - schedules
      summary: Change, pause or resume a schedule
      operationId: update_schedule
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: If-Match
        in: header
        description: An `ETag`. Any but the current one is a 412
        required: false
        schema:
          type:
          - string
          - 'null'
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      - name: Runwire-Context
        in: header
        required: false
        schema:
          type: string
        description: 'With a key: the run''s `context`, as a percent-encoded JSON object.'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/UpdateSchedule'
            example:
              cron: 0 8 * * MON
        required: true
      responses:
        '200':
          description: The schedule
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Schedule'
          headers:
            ETag:
              description: For `If-Match` in a later change
              schema:
                type: string
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
  /v1/files:
    get:
      tags:
      - files
      summary: List files
      description: Newest first.
      operationId: list_files
      parameters:
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          format: int32
          default: 50
          maximum: 200
          minimum: 1
      - name: cursor
        in: query
        description: OpenAI's clients call it `after`.
        required: false
        schema:
          type: string
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: A page of files
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_FileObject'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      security:
      - bearer: []
    post:
      tags:
      - files
      summary: Upload a file
      description: 'A message can then hold `{"type": "file", "file_id": ID}`. The bytes are stored once, however often they are used.'
      operationId: upload_file
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/UploadFile'
        required: true
      responses:
        '201':
          description: The new file
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FileObject'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      security:
      - bearer: []
      parameters:
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
  /v1/files/{id}:
    get:
      tags:
      - files
      summary: Get a file
      operationId: get_file
      responses:
        '200':
          description: The file
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FileObject'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      security:
      - bearer: []
    delete:
      tags:
      - files
      summary: Delete a file
      description: Messages keep its id and name, and a model is told that it is gone.
      operationId: delete_file
      responses:
        '200':
          description: 'Deleted, for `Accept: application/json`, which OpenAI''s SDKs send'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DeletedFile'
              example:
                id: 019b7a4e-52c9-7a05-9c27-d84b16f0e3a8
                object: file
                deleted: true
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        '204':
          description: Deleted
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      security:
      - bearer: []
  /v1/files/{id}/content:
    get:
      tags:
      - files
      summary: Download a file
      description: As an attachment that a browser does not run. All text is served as `text/plain`.
      operationId: download_file
      responses:
        '200':
          description: The bytes that were uploaded
          content:
            '*/*':
              example: Hello
            application/octet-stream:
              schema:
                type: string
                format: binary
                description: The same answer, read as bytes
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      security:
      - bearer: []
  /v1/attachment-link:
    get:
      tags:
      - runs
      summary: Download an attachment that a hook was told of
      description: An `input` hook gets this URL for each attachment. It needs no key, and lasts for 5 minutes.
      operationId: get_linked_attachment
      responses:
        '200':
          description: The attachment's bytes
          content:
            '*/*':
              example: Hello
            application/octet-stream:
              schema:
                type: string
                format: binary
                description: The same answer, read as bytes
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - callback: []
      x-example-needs: Set TOKEN to that in the URL which a hook has got for an attachment.
  /v1/memories:
    get:
      tags:
      - memories
      summary: List or search notes
      description: The caller's own, newest first. An admin sees another owner's with `Runwire-Owner`.
      operationId: list_memories
      parameters:
      - name: query
        in: query
        description: Only the notes that have any of these words, the best matches first, as `search_memory` finds them.
        required: false
        schema:
          type: string
          maxLength: 1000
          minLength: 1
      - name: partial
        in: query
        description: Whether `query` also finds the notes that hold it as part of a word, for a search while someone types.
        required: false
        schema:
          type: boolean
      - name: user
        in: query
        description: Only the notes about this person, or with an empty value those about nobody in particular.
        required: false
        schema:
          type: string
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          format: int32
          default: 50
          maximum: 200
          minimum: 1
      - name: cursor
        in: query
        required: false
        schema:
          type: string
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: A page of notes
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Memory'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
    post:
      tags:
      - memories
      summary: Add a note
      description: Agents with `memory` see it from the caller's next run on.
      operationId: create_memory
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CreateMemory'
            example:
              text: Lives in Oslo
        required: true
      responses:
        '200':
          description: The note that already has this text
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Memory'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        '201':
          description: The new note
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Memory'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
      parameters:
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
  /v1/memories/{id}:
    get:
      tags:
      - memories
      summary: Get a note
      operationId: get_memory
      responses:
        '200':
          description: The note
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Memory'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      security:
      - bearer: []
    delete:
      tags:
      - memories
      summary: Delete a note
      description: A thread in which a tool call wrote or found it keeps that call.
      operationId: delete_memory
      responses:
        '204':
          description: Deleted
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      security:
      - bearer: []
    patch:
      tags:
      - memories
      summary: Correct a note
      description: It keeps its id, and its place among the others.
      operationId: update_memory
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MemoryText'
            example:
              text: Lives in Bergen
        required: true
      responses:
        '200':
          description: The changed note
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Memory'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      security:
      - bearer: []
  /v1/agents:
    get:
      tags:
      - agents
      summary: List the agents
      description: The first page has all those of the server's file. `limit` counts the others, which follow by name.
      operationId: list_agents
      parameters:
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          format: int32
          default: 50
          maximum: 200
          minimum: 1
      - name: cursor
        in: query
        description: OpenAI's clients call it `after`.
        required: false
        schema:
          type: string
      - name: drafts
        in: query
        description: 'For admins: instead of the live agents, those whose latest version is a draft.'
        required: false
        schema:
          type: boolean
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: A page of agents
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Agent'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
  /v1/agents/{name}:
    get:
      tags:
      - agents
      summary: Get an agent
      operationId: get_agent
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
        example: default
      - name: version
        in: query
        description: 'For admins: this version or draft, instead of the live one.'
        required: false
        schema:
          type: integer
          format: int32
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: The agent
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Agent'
          headers:
            ETag:
              description: For `If-Match` in a later change
              schema:
                type: string
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
    put:
      tags:
      - agents
      summary: Make or replace an agent
      description: |-
        For admins. New runs on every node get it at once, unless it is a draft. An unchanged body makes no new version,
        and an agent of the server's file is a 409.
      operationId: put_agent
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
        example: example
      - name: draft
        in: query
        description: Store a version that only admins can start, and leave the live one as it is.
        required: false
        schema:
          type: boolean
      - name: If-Match
        in: header
        description: An `ETag`. Any but the current one is a 412
        required: false
        schema:
          type:
          - string
          - 'null'
      - name: If-None-Match
        in: header
        description: With `*`, an agent that exists is a 412
        required: false
        schema:
          type:
          - string
          - 'null'
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AgentDefinition'
            example:
              instructions: Be brief.
        required: true
      responses:
        '200':
          description: The agent, with its version
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Agent'
          headers:
            ETag:
              description: For `If-Match` in a later change
              schema:
                type: string
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
    delete:
      tags:
      - agents
      summary: Delete an agent
      description: For admins. Its unfinished runs go on.
      operationId: delete_agent
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
        example: example
      - name: If-Match
        in: header
        description: An `ETag`. Any but the current one is a 412
        required: false
        schema:
          type:
          - string
          - 'null'
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '204':
          description: Deleted
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
      x-example-after: put_agent
  /v1/agents/{name}/publish:
    post:
      tags:
      - agents
      summary: Publish a version
      description: For admins. It makes a draft live, or rolls back to an earlier version. New runs on every node get it at once.
      operationId: publish_agent
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      - name: If-Match
        in: header
        description: An `ETag`. Any but the live version's is a 412
        required: false
        schema:
          type:
          - string
          - 'null'
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PublishAgent'
            example:
              version: 1
        required: true
      responses:
        '200':
          description: The agent
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Agent'
          headers:
            ETag:
              description: For `If-Match` in a later change
              schema:
                type: string
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
      x-example-needs: Set NAME to that of a stored agent, and give one of its versions.
  /v1/agents/{name}/versions:
    get:
      tags:
      - agents
      summary: List an agent's versions
      description: For admins. Newest first.
      operationId: list_agent_versions
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
        example: example
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          format: int32
          default: 50
          maximum: 200
          minimum: 1
      - name: cursor
        in: query
        description: OpenAI's clients call it `after`.
        required: false
        schema:
          type: string
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: A page of versions
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_AgentVersion'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
      x-example-after: put_agent
  /v1/skills:
    get:
      tags:
      - skills
      summary: List the stored skills
      operationId: list_skills
      parameters:
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          format: int32
          default: 50
          maximum: 200
          minimum: 1
      - name: after
        in: query
        description: The id of the last item of the previous page. `cursor` is the same.
        required: false
        schema:
          type: string
      - name: order
        in: query
        description: By default, newest first.
        required: false
        schema:
          type: string
          enum:
          - asc
          - desc
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: A page of skills
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/List_Skill'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      security:
      - bearer: []
    post:
      tags:
      - skills
      summary: Store a skill
      description: |-
        For admins, as are all routes of skills. It belongs to the caller's tenant, or else to the operator. Its `SKILL.md`
        gives its name, and a name that is taken is a 409.
      operationId: create_skill
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/SkillFiles'
        required: true
      responses:
        '200':
          description: The new skill
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Skill'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      security:
      - bearer: []
      parameters:
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      x-example-file:
        field: files
        name: SKILL.md
        text: |-
          ---
          name: example-$$
          description: Greets a user by name.
          ---
          Say hello.
  /v1/skills/{id}:
    get:
      tags:
      - skills
      summary: Get a skill
      operationId: get_skill
      responses:
        '200':
          description: The skill
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Skill'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      security:
      - bearer: []
    post:
      tags:
      - skills
      summary: Choose a skill's default version
      description: New runs on every node get it at once.
      operationId: update_skill
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/UpdateSkill'
            example:
              default_version: '1'
        required: true
      responses:
        '200':
          description: The skill
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Skill'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      security:
      - bearer: []
    delete:
      tags:
      - skills
      summary: Delete a skill
      description: Unfinished runs keep it. Later runs of an agent that names it go without, and warn.
      operationId: delete_skill
      responses:
        '200':
          description: Deleted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DeletedSkill'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      security:
      - bearer: []
  /v1/skills/{id}/content:
    get:
      tags:
      - skills
      summary: Download a skill's default version
      operationId: download_skill
      responses:
        '200':
          description: A zip with one top folder
          content:
            application/zip:
              example: PK…
            application/octet-stream:
              schema:
                type: string
                format: binary
                description: The same answer, read as bytes
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      security:
      - bearer: []
  /v1/skills/{id}/versions:
    get:
      tags:
      - skills
      summary: List a skill's versions
      operationId: list_skill_versions
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          format: int32
          default: 50
          maximum: 200
          minimum: 1
      - name: after
        in: query
        description: The id of the last item of the previous page. `cursor` is the same.
        required: false
        schema:
          type: string
      - name: order
        in: query
        description: By default, newest first.
        required: false
        schema:
          type: string
          enum:
          - asc
          - desc
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: A page of versions
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/List_SkillVersion'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      security:
      - bearer: []
    post:
      tags:
      - skills
      summary: Add a version to a skill
      description: It must keep the skill's name. Runs get it once it is the default.
      operationId: create_skill_version
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/SkillFiles'
        required: true
      responses:
        '200':
          description: The new version
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SkillVersion'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      security:
      - bearer: []
      x-example-file:
        field: files
        name: SKILL.md
        text: |-
          ---
          name: example-$$
          description: Greets a user by name.
          ---
          Say hello.
  /v1/skills/{id}/versions/{version}:
    get:
      tags:
      - skills
      summary: Get a version of a skill
      operationId: get_skill_version
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: version
        in: path
        required: true
        schema:
          type: string
        example: '1'
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: The version
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SkillVersion'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      security:
      - bearer: []
    delete:
      tags:
      - skills
      summary: Delete a version of a skill
      description: The default version is a 409, unless it is the only one. The skill then goes with it.
      operationId: delete_skill_version
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: version
        in: path
        required: true
        schema:
          type: string
        example: '1'
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: Deleted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DeletedSkillVersion'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      security:
      - bearer: []
  /v1/skills/{id}/versions/{version}/content:
    get:
      tags:
      - skills
      summary: Download a version of a skill
      operationId: download_skill_version
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: version
        in: path
        required: true
        schema:
          type: string
        example: '1'
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: A zip with one top folder
          content:
            application/zip:
              example: PK…
            application/octet-stream:
              schema:
                type: string
                format: binary
                description: The same answer, read as bytes
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      security:
      - bearer: []
  /v1/vector_stores:
    get:
      tags:
      - knowledge
      summary: List vector stores
      operationId: list_vector_stores
      parameters:
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          format: int32
          default: 50
          maximum: 200
          minimum: 1
      - name: after
        in: query
        description: The id of the last item of the previous page. `cursor` is the same.
        required: false
        schema:
          type: string
      - name: before
        in: query
        description: The id of the first item of the next page.
        required: false
        schema:
          type: string
      - name: order
        in: query
        description: By default, newest first.
        required: false
        schema:
          type: string
          enum:
          - asc
          - desc
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: A page of stores
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/List_VectorStore'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      security:
      - bearer: []
    post:
      tags:
      - knowledge
      summary: Make a vector store
      description: It is the caller's, or the tenant's if the caller is an admin of one.
      operationId: create_vector_store
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CreateVectorStore'
            example:
              name: handbook
        required: true
      responses:
        '200':
          description: The new store
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/VectorStore'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      security:
      - bearer: []
      parameters:
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
  /v1/vector_stores/{id}:
    get:
      tags:
      - knowledge
      summary: Get a vector store
      operationId: get_vector_store
      responses:
        '200':
          description: The store
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/VectorStore'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      security:
      - bearer: []
    post:
      tags:
      - knowledge
      summary: Change a vector store
      operationId: update_vector_store
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/UpdateVectorStore'
            example:
              metadata:
                team: support
        required: true
      responses:
        '200':
          description: The store
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/VectorStore'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      security:
      - bearer: []
    delete:
      tags:
      - knowledge
      summary: Delete a vector store
      description: Its files stay in `/v1/files`.
      operationId: delete_vector_store
      responses:
        '200':
          description: Deleted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DeletedVectorStore'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      security:
      - bearer: []
  /v1/vector_stores/{id}/search:
    post:
      tags:
      - knowledge
      summary: Search a vector store
      description: By words, and also by meaning if the server has an `embedding_model`.
      operationId: search_vector_store
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SearchVectorStore'
            example:
              query: hello
        required: true
      responses:
        '200':
          description: The best passages first
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SearchResults'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      security:
      - bearer: []
  /v1/vector_stores/{id}/files:
    get:
      tags:
      - knowledge
      summary: List a vector store's files
      description: In the order of their upload.
      operationId: list_vector_store_files
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          format: int32
          default: 50
          maximum: 200
          minimum: 1
      - name: after
        in: query
        description: The id of the last item of the previous page. `cursor` is the same.
        required: false
        schema:
          type: string
      - name: before
        in: query
        description: The id of the first item of the next page.
        required: false
        schema:
          type: string
      - name: order
        in: query
        description: By default, newest first.
        required: false
        schema:
          type: string
          enum:
          - asc
          - desc
      - name: filter
        in: query
        description: Only the files with this status.
        required: false
        schema:
          $ref: '#/components/schemas/FileStatus'
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: A page of files
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/List_VectorStoreFile'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      security:
      - bearer: []
    post:
      tags:
      - knowledge
      summary: Add a file to a vector store
      description: |-
        It is indexed in the background, and can be searched once its `status` is `completed`. Adding it again retries one
        that has failed.
      operationId: add_vector_store_file
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AddVectorStoreFile'
            example:
              file_id: $FILE_ID
              attributes:
                year: 2026
        required: true
      responses:
        '200':
          description: The file
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/VectorStoreFile'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      security:
      - bearer: []
      x-example-needs: Set VECTOR_STORE_ID to a store's id, and FILE_ID to that of an uploaded file.
  /v1/vector_stores/{id}/files/{file_id}:
    get:
      tags:
      - knowledge
      summary: Get a file of a vector store
      operationId: get_vector_store_file
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: file_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: The file
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/VectorStoreFile'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      security:
      - bearer: []
      x-example-needs: Set VECTOR_STORE_ID and FILE_ID to those of a store and of a completed file in it.
    post:
      tags:
      - knowledge
      summary: Replace a file's attributes
      operationId: update_vector_store_file
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: file_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/UpdateVectorStoreFile'
            example:
              attributes:
                year: 2026
        required: true
      responses:
        '200':
          description: The file
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/VectorStoreFile'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      security:
      - bearer: []
      x-example-needs: Set VECTOR_STORE_ID and FILE_ID to those of a store and of a completed file in it.
    delete:
      tags:
      - knowledge
      summary: Remove a file from a vector store
      description: It leaves every search at once, and stays in `/v1/files`.
      operationId: remove_vector_store_file
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: file_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: Removed
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DeletedVectorStoreFile'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      security:
      - bearer: []
      x-example-needs: Set VECTOR_STORE_ID and FILE_ID to those of a store and of a completed file in it.
  /v1/vector_stores/{id}/files/{file_id}/content:
    get:
      tags:
      - knowledge
      summary: Get the text that was read from a file
      operationId: get_vector_store_file_content
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: file_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: All of its text, by page
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/VectorStoreFileContent'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      security:
      - bearer: []
      x-example-needs: Set VECTOR_STORE_ID and FILE_ID to those of a store and of a completed file in it.
  /v1/vector_stores/{id}/file_batches:
    post:
      tags:
      - knowledge
      summary: Add many files to a vector store
      operationId: add_file_batch
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AddFileBatch'
            example:
              file_ids:
              - $FILE_ID
        required: true
      responses:
        '200':
          description: The batch
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FileBatch'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      security:
      - bearer: []
      x-example-needs: Set VECTOR_STORE_ID to a store's id, and FILE_ID to that of an uploaded file.
  /v1/vector_stores/{id}/file_batches/{batch_id}:
    get:
      tags:
      - knowledge
      summary: Get a batch of files
      operationId: get_file_batch
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: batch_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: The batch
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FileBatch'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      security:
      - bearer: []
      x-example-needs: Set VECTOR_STORE_ID and BATCH_ID to those of a store and of a batch in it.
  /v1/vector_stores/{id}/file_batches/{batch_id}/cancel:
    post:
      tags:
      - knowledge
      summary: Cancel a batch of files
      description: Those that are already completed stay.
      operationId: cancel_file_batch
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: batch_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: The batch
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FileBatch'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      security:
      - bearer: []
      x-example-needs: Set VECTOR_STORE_ID and BATCH_ID to those of a store and of a batch in it.
  /v1/vector_stores/{id}/file_batches/{batch_id}/files:
    get:
      tags:
      - knowledge
      summary: List a batch's files
      operationId: list_files_of_batch
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: batch_id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          format: int32
          default: 50
          maximum: 200
          minimum: 1
      - name: after
        in: query
        description: The id of the last item of the previous page. `cursor` is the same.
        required: false
        schema:
          type: string
      - name: before
        in: query
        description: The id of the first item of the next page.
        required: false
        schema:
          type: string
      - name: order
        in: query
        description: By default, newest first.
        required: false
        schema:
          type: string
          enum:
          - asc
          - desc
      - name: filter
        in: query
        description: Only the files with this status.
        required: false
        schema:
          $ref: '#/components/schemas/FileStatus'
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: A page of files
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/List_VectorStoreFile'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      security:
      - bearer: []
      x-example-needs: Set VECTOR_STORE_ID and BATCH_ID to those of a store and of a batch in it.
  /v1/me:
    get:
      tags:
      - owners
      summary: Get the caller
      description: Whose key or token this is, and what it may do.
      operationId: get_me
      responses:
        '200':
          description: The caller
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Identity'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
      parameters:
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
  /v1/credentials:
    get:
      tags:
      - credentials
      summary: List credentials
      description: Those that the caller has stored, by name. An admin sees another owner's with `Runwire-Owner`.
      operationId: list_credentials
      responses:
        '200':
          description: All of them, on one page, without their tokens
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Credential'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
      parameters:
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
  /v1/credentials/{name}:
    put:
      tags:
      - credentials
      summary: Store a credential
      description: |-
        Tools with this `credential` are then called with its token in the caller's runs. It replaces what the
        caller had stored under this name, is kept encrypted, and cannot be read back.
      operationId: put_credential
      parameters:
      - name: name
        in: path
        description: A table of `[credentials]`
        required: true
        schema:
          type: string
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PutCredential'
            example:
              token: a-users-token
        required: true
      responses:
        '200':
          description: The credential, without its tokens
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Credential'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
      x-example-needs: Set NAME to that of a table under [credentials] in the server's file.
    delete:
      tags:
      - credentials
      summary: Delete a credential
      description: No later call uses it. The service that issued the tokens is not told.
      operationId: delete_credential
      parameters:
      - name: name
        in: path
        description: A table of `[credentials]`
        required: true
        schema:
          type: string
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '204':
          description: Deleted
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
      x-example-after: put_credential
      x-example-needs: Set NAME to that of a table under [credentials] in the server's file.
  /v1/credentials/{name}/authorize:
    get:
      tags:
      - sign-in
      summary: Follow a run's sign-in link
      description: This is the `url` of an `authorization` action. It works for as long as the run waits.
      operationId: follow_sign_in_link
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      - name: run_id
        in: query
        required: true
        schema:
          $ref: '#/components/schemas/RunId'
        x-example-variable: RUN_ID
      responses:
        '303':
          description: To the service's consent
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security: []
      x-example-needs: Set NAME and RUN_ID to those in the url of an authorization action.
    post:
      tags:
      - credentials
      summary: Begin a sign-in
      description: For a page on which users connect their accounts ahead of time. A run that needs one has a link of its own.
      operationId: begin_sign_in
      parameters:
      - name: name
        in: path
        description: A credential with an `authorization_url`, or an MCP server with `oauth`
        required: true
        schema:
          type: string
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: Where to send the user
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SignIn'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
      x-example-needs: Set NAME to that of a credential with an authorization_url, or of an MCP server with oauth.
  /v1/credentials/{name}/confirm:
    post:
      tags:
      - credentials
      summary: Confirm a sign-in
      description: |-
        Send this as the user who is signed in to the browser that has the confirmation. The tokens are stored if that user
        is the one whom the sign-in was begun for, and the runs that wait for them go on. Otherwise they are discarded.
      operationId: confirm_sign_in
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ConfirmSignIn'
            example:
              confirmation: $CONFIRMATION
        required: true
      responses:
        '200':
          description: The credential, without its tokens
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Credential'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
      x-example-needs: Set NAME and CONFIRMATION to the credential and the confirmation in the address of your page.
  /v1/credentials/{name}/callback:
    get:
      tags:
      - sign-in
      summary: Take a user back from a consent
      description: |-
        This is the redirect URI to register with the service. With authentication on, it sends the browser on to
        `connect_url`, or to Runwire's own page, to have the sign-in confirmed.
      operationId: take_consent
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      - name: state
        in: query
        required: true
        schema:
          type: string
        x-example-variable: STATE
      - name: code
        in: query
        required: false
        schema:
          type: string
        x-example-variable: CODE
      - name: error
        in: query
        required: false
        schema:
          type: string
      - name: iss
        in: query
        required: false
        schema:
          type: string
      responses:
        '200':
          description: The account is connected, or the user has declined
          content:
            text/plain:
              schema:
                type: string
              example: Your account is connected. You can close this page.
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        '303':
          description: To the page that confirms the sign-in
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security: []
      x-example-needs: Set NAME, STATE and CODE to those that the service sends the user back with.
  /client-metadata.json:
    get:
      tags:
      - sign-in
      summary: Runwire's client metadata document
      description: Its address is Runwire's client id at an authorization server that takes such documents.
      operationId: get_client_metadata
      responses:
        '200':
          description: The document
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
              example:
                client_id: https://agents.example.com/client-metadata.json
                client_name: Runwire
                redirect_uris:
                - https://agents.example.com/v1/credentials/tracker/callback
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security: []
  /v1/usage:
    get:
      tags:
      - owners
      summary: Get usage
      description: |-
        The sum of the `usage` events, deleted threads' included: the caller's own, a tenant's for its admins, or
        everyone's for the operator.
      operationId: get_usage
      parameters:
      - name: from
        in: query
        description: The first day, in UTC.
        required: false
        schema:
          type: string
          format: date
      - name: to
        in: query
        description: The last day, which is included.
        required: false
        schema:
          type: string
          format: date
      - name: group_by
        in: query
        description: Some of `tenant`, `owner`, `agent`, `model` and `day`, separated by commas. Without any, there is one row.
        required: false
        schema:
          type: string
      - name: cursor
        in: query
        required: false
        schema:
          type: string
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: Up to 10,000 rows, earliest day first
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_UsageRow'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
  /v1/owners/{owner}/quota:
    get:
      tags:
      - owners
      summary: Get an owner's quota
      description: For admins, and the owner itself.
      operationId: get_quota
      parameters:
      - name: owner
        in: path
        required: true
        schema:
          type: string
        example: example
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: The limits that hold, and their use
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/QuotaStatus'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
    put:
      tags:
      - owners
      summary: Set an owner's quota
      description: For admins. It replaces the owner's earlier one, so `{}` goes back to the file's default.
      operationId: put_quota
      parameters:
      - name: owner
        in: path
        required: true
        schema:
          type: string
        example: example
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Quota'
            example:
              tokens_per_day: 1000000
        required: true
      responses:
        '200':
          description: The limits that now hold, and their use
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/QuotaStatus'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
  /v1/owners/{owner}/export:
    get:
      tags:
      - owners
      summary: Export an owner's data
      description: 'For admins, and the owner itself. Each line is `{"type": …, "data": …}`, and the last is of the type `end`.'
      operationId: export_owner
      parameters:
      - name: owner
        in: path
        required: true
        schema:
          type: string
        example: example
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: JSON lines
          content:
            application/x-ndjson:
              example: '{"type":"end","data":{"owner":"example"}}'
            application/octet-stream:
              schema:
                type: string
                format: binary
                description: The same answer, read as bytes
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
  /v1/owners/{owner}:
    delete:
      tags:
      - owners
      summary: Erase an owner's data
      description: For admins. Ends the owner's runs, and removes all that it has but its usage totals.
      operationId: erase_owner
      parameters:
      - name: owner
        in: path
        required: true
        schema:
          type: string
        example: example
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '202':
          description: Not done within 10 seconds. It goes on by itself; repeat the request to wait for it
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        '204':
          description: Erased
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
  /v1/keys:
    get:
      tags:
      - keys
      summary: List keys
      description: For admins. Newest first, expired ones included. The keys of the server's file are not listed.
      operationId: list_keys
      parameters:
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          format: int32
          default: 50
          maximum: 200
          minimum: 1
      - name: cursor
        in: query
        description: OpenAI's clients call it `after`.
        required: false
        schema:
          type: string
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: A page of keys, without their secrets
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Key'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
    post:
      tags:
      - keys
      summary: Create a key
      description: For admins. The key belongs to its maker's tenant, and only its hash is stored.
      operationId: create_key
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CreateKey'
            example:
              owner: billing
        required: true
      responses:
        '201':
          description: The new key, which is shown only this once
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CreatedKey'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
      parameters:
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
  /v1/keys/{id}:
    delete:
      tags:
      - keys
      summary: Delete a key
      description: For admins. It holds on every node within a second. The key's tickets and event streams end, and its schedules are paused.
      operationId: delete_key
      responses:
        '204':
          description: Deleted
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      security:
      - bearer: []
  /v1/owners/{owner}/block:
    get:
      tags:
      - owners
      summary: Get an owner's block
      description: For admins.
      operationId: get_block
      parameters:
      - name: owner
        in: path
        required: true
        schema:
          type: string
        example: example
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: Whether the owner is blocked
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Block'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
    put:
      tags:
      - owners
      summary: Block an owner
      description: |-
        For admins. Within a second, every node refuses the owner's tokens, keys and tickets, and `Runwire-Owner` with its
        name, and ends its event streams. Its data stays.
      operationId: block_owner
      parameters:
      - name: owner
        in: path
        required: true
        schema:
          type: string
        example: jwt:mallory
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '204':
          description: Blocked
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
    delete:
      tags:
      - owners
      summary: Lift an owner's block
      description: For admins.
      operationId: unblock_owner
      parameters:
      - name: owner
        in: path
        required: true
        schema:
          type: string
        example: jwt:mallory
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '204':
          description: The owner is not blocked
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
  /v1/tenants:
    get:
      tags:
      - tenants
      summary: List tenants
      description: For the operator. By name.
      operationId: list_tenants
      parameters:
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          format: int32
          default: 50
          maximum: 200
          minimum: 1
      - name: cursor
        in: query
        description: OpenAI's clients call it `after`.
        required: false
        schema:
          type: string
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: A page of tenants
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Tenant'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
  /v1/tenants/{tenant}:
    get:
      tags:
      - tenants
      summary: Get a tenant
      description: For the operator, and the tenant's admins.
      operationId: get_tenant
      parameters:
      - name: tenant
        in: path
        required: true
        schema:
          type: string
        example: acme
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: The tenant
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tenant'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
      x-example-after: put_tenant
    put:
      tags:
      - tenants
      summary: Create or change a tenant
      description: For the operator. The body replaces the tenant's grants, and holds on every node within a second.
      operationId: put_tenant
      parameters:
      - name: tenant
        in: path
        required: true
        schema:
          type: string
        example: acme
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Grants'
            example:
              agents:
              - default
        required: true
      responses:
        '200':
          description: The tenant
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tenant'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
    delete:
      tags:
      - tenants
      summary: Erase a tenant
      description: For the operator. Locks its callers out, ends its runs, and removes all that it has but its usage totals.
      operationId: erase_tenant
      parameters:
      - name: tenant
        in: path
        required: true
        schema:
          type: string
        example: acme
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '202':
          description: Not done within 10 seconds. It goes on by itself; repeat the request until it is a 204 or a 404
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        '204':
          description: Erased
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
      x-example-after: put_tenant
  /v1/tenants/{tenant}/quota:
    get:
      tags:
      - tenants
      summary: Get a tenant's quota
      description: For the operator, and the tenant's admins.
      operationId: get_tenant_quota
      parameters:
      - name: tenant
        in: path
        required: true
        schema:
          type: string
        example: acme
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: The limits that hold, and their use
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/QuotaStatus'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
      x-example-after: put_tenant
    put:
      tags:
      - tenants
      summary: Set a tenant's quota
      description: For the operator. It holds for all of the tenant's owners together, and `{}` removes it.
      operationId: put_tenant_quota
      parameters:
      - name: tenant
        in: path
        required: true
        schema:
          type: string
        example: acme
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Quota'
            example:
              tokens_per_day: 10000000
        required: true
      responses:
        '200':
          description: The limits that now hold, and their use
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/QuotaStatus'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
      x-example-after: put_tenant
  /v1/tenants/{tenant}/credentials:
    get:
      tags:
      - tenants
      summary: List a tenant's credentials
      description: For the operator, and the tenant's admins.
      operationId: list_tenant_credentials
      parameters:
      - name: tenant
        in: path
        required: true
        schema:
          type: string
        example: acme
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: All of them, on one page, without their keys
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_TenantCredential'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
      x-example-after: put_tenant
  /v1/tenants/{tenant}/credentials/{name}:
    put:
      tags:
      - tenants
      summary: Store a tenant's credential
      description: |-
        For the operator, and the tenant's admins. A provider with this `credential` is then called with this key in the
        tenant's runs. It is kept encrypted, and cannot be read back.
      operationId: put_tenant_credential
      parameters:
      - name: tenant
        in: path
        required: true
        schema:
          type: string
        example: acme
      - name: name
        in: path
        description: A provider's `credential`
        required: true
        schema:
          type: string
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PutTenantCredential'
            example:
              token: the-tenants-key
        required: true
      responses:
        '200':
          description: The credential, without its key
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TenantCredential'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
      x-example-after: put_tenant
      x-example-needs: Set NAME to a provider's `credential` in the server's file.
    delete:
      tags:
      - tenants
      summary: Delete a tenant's credential
      description: For the operator, and the tenant's admins.
      operationId: delete_tenant_credential
      parameters:
      - name: tenant
        in: path
        required: true
        schema:
          type: string
        example: acme
      - name: name
        in: path
        description: A provider's `credential`
        required: true
        schema:
          type: string
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '204':
          description: Deleted
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
      x-example-after: put_tenant_credential
      x-example-needs: Set NAME to a provider's `credential` in the server's file.
  /v1/tenants/{tenant}/export:
    get:
      tags:
      - tenants
      summary: Export a tenant's data
      description: |-
        For the operator, and the tenant's admins. It has the lines of each owner's export, after a line of the type
        `owner`. The last line is of the type `end`.
      operationId: export_tenant
      parameters:
      - name: tenant
        in: path
        required: true
        schema:
          type: string
        example: acme
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: JSON lines
          content:
            application/x-ndjson:
              example: '{"type":"end","data":{"tenant":"acme"}}'
            application/octet-stream:
              schema:
                type: string
                format: binary
                description: The same answer, read as bytes
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
      x-example-after: put_tenant
  /v1/agents/{name}/ai-sdk:
    post:
      tags:
      - adapters
      summary: Chat through the AI SDK
      description: Stores what is new in the history, and streams the answer until the run pauses or ends.
      operationId: send_ai_sdk_chat
      parameters:
      - name: name
        in: path
        description: The agent
        required: true
        schema:
          type: string
        example: default
      - name: version
        in: query
        description: |-
          The major version of the `ai` package, which its requests do not tell. From 7, a withdrawn attempt
          is removed with `reset-step`, on which 6 would fail.
        required: false
        schema:
          type: integer
          format: int32
          default: 6
          minimum: 0
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      - name: Runwire-Context
        in: header
        required: false
        schema:
          type: string
        description: 'With a key: the run''s `context`, as a percent-encoded JSON object.'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AiSdkRequest'
            example:
              id: example
              messages:
              - id: '1'
                role: user
                parts:
                - type: text
                  text: Hello
        required: true
      responses:
        '200':
          description: A UI message stream
          content:
            text/event-stream:
              schema:
                type: object
                description: One frame of the stream
                required:
                - data
                properties:
                  id:
                    type: string
                  event:
                    type: string
                  data:
                    type: string
              example: |
                data: {"type":"text-delta","id":"6","delta":"Hi!"}
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
  /v1/agents/{name}/ai-sdk/{chat_id}/stream:
    get:
      tags:
      - adapters
      summary: Resume an AI SDK chat
      description: Replays the chat's latest answer from its start, and follows it until the run pauses or ends.
      operationId: resume_ai_sdk_chat
      parameters:
      - name: name
        in: path
        description: The agent
        required: true
        schema:
          type: string
        example: default
      - name: chat_id
        in: path
        required: true
        schema:
          type: string
        example: example
      - name: version
        in: query
        description: |-
          The major version of the `ai` package, which its requests do not tell. From 7, a withdrawn attempt
          is removed with `reset-step`, on which 6 would fail.
        required: false
        schema:
          type: integer
          format: int32
          default: 6
          minimum: 0
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: A UI message stream
          content:
            text/event-stream:
              schema:
                type: object
                description: One frame of the stream
                required:
                - data
                properties:
                  id:
                    type: string
                  event:
                    type: string
                  data:
                    type: string
              example: |
                data: {"type":"text-delta","id":"6","delta":"Hi!"}
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        '204':
          description: There is no such chat, or its latest answer has been sent to its end
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
      x-example-after: send_ai_sdk_chat
  /v1/agents/{name}/ai-sdk/{chat_id}/messages:
    get:
      tags:
      - adapters
      summary: List an AI SDK chat's messages
      description: Oldest first, as `useChat` takes them. A chat that does not exist yet has none.
      operationId: list_ai_sdk_messages
      parameters:
      - name: name
        in: path
        description: The agent
        required: true
        schema:
          type: string
        example: default
      - name: chat_id
        in: path
        required: true
        schema:
          type: string
        example: example
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: The chat's messages
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AiSdkHistory'
              example:
                data:
                - id: '1'
                  role: user
                  parts:
                  - type: text
                    text: Hello
                next_cursor: null
                active_run_id: null
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
      x-example-after: send_ai_sdk_chat
  /v1/agents/{name}/ag-ui:
    post:
      tags:
      - adapters
      summary: Chat through AG-UI
      description: Stores what is new in the history, and streams the answer until the run pauses or ends.
      operationId: run_ag_ui_agent
      parameters:
      - name: name
        in: path
        description: The agent
        required: true
        schema:
          type: string
        example: default
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      - name: Runwire-Context
        in: header
        required: false
        schema:
          type: string
        description: 'With a key: the run''s `context`, as a percent-encoded JSON object.'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AgUiRequest'
            example:
              threadId: example-2
              runId: '1'
              messages:
              - id: '1'
                role: user
                content: Hello
        required: true
      responses:
        '200':
          description: AG-UI events
          content:
            text/event-stream:
              schema:
                type: object
                description: One frame of the stream
                required:
                - data
                properties:
                  id:
                    type: string
                  event:
                    type: string
                  data:
                    type: string
              example: |
                data: {"type":"RUN_STARTED","threadId":"example-2","runId":"1"}
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
  /v1/agents/{name}/ag-ui/{chat_id}/messages:
    get:
      tags:
      - adapters
      summary: List an AG-UI chat's messages
      description: Oldest first, as `initialMessages` takes them. A chat that does not exist yet has none.
      operationId: list_ag_ui_messages
      parameters:
      - name: name
        in: path
        description: The agent
        required: true
        schema:
          type: string
        example: default
      - name: chat_id
        in: path
        required: true
        schema:
          type: string
        example: example-2
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: The chat's messages
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AgUiHistory'
              example:
                data:
                - id: '1'
                  role: user
                  content: Hello
                next_cursor: null
                active_run_id: null
                interrupts: []
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
      x-example-after: run_ag_ui_agent
  /v1/models:
    get:
      tags:
      - openai
      summary: List the agents as models
      operationId: list_models
      responses:
        '200':
          description: A list of models
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
              example:
                object: list
                data:
                - id: default
                  object: model
                  created: 0
                  owned_by: runwire
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      security:
      - bearer: []
      parameters:
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
  /v1/models/{name}:
    get:
      tags:
      - openai
      summary: Get an agent as a model
      operationId: get_model
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
        example: default
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: A model
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
              example:
                id: default
                object: model
                created: 0
                owned_by: runwire
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      security:
      - bearer: []
  /v1/chat/completions:
    post:
      tags:
      - openai
      summary: Create a chat completion
      description: Stores only what is new in the history. An approval is waited for, and given through `/v1/runs/{id}/actions`.
      operationId: create_chat_completion
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          type:
          - string
          - 'null'
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      - name: Runwire-Context
        in: header
        required: false
        schema:
          type: string
        description: 'With a key: the run''s `context`, as a percent-encoded JSON object.'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OpenAiChatRequest'
            example:
              model: default
              messages:
              - role: user
                content: Hello
        required: true
      responses:
        '200':
          description: A completion, or its chunks
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
              example:
                id: chatcmpl-019b7a4e-52c4-7b12-8e55-0f3a7c91d6e2-0
                object: chat.completion
                created: 1777627800
                model: default
                choices:
                - index: 0
                  message:
                    role: assistant
                    content: Hi!
                  finish_reason: stop
                usage:
                  prompt_tokens: 12
                  completion_tokens: 3
                  total_tokens: 15
            text/event-stream:
              schema:
                type: object
                description: One frame of the stream
                required:
                - data
                properties:
                  id:
                    type: string
                  event:
                    type: string
                  data:
                    type: string
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      security:
      - bearer: []
  /v1/responses:
    post:
      tags:
      - openai
      summary: Create a response
      description: A response is a run, or the stretch of one that follows a function's output or an approval.
      operationId: create_response
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          type:
          - string
          - 'null'
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      - name: Runwire-Context
        in: header
        required: false
        schema:
          type: string
        description: 'With a key: the run''s `context`, as a percent-encoded JSON object.'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OpenAiResponseRequest'
            example:
              model: default
              input: Hello
        required: true
      responses:
        '200':
          description: The response, or its events
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
              example:
                id: resp_019b7a4e-52c4-7b12-8e55-0f3a7c91d6e2_0
                object: response
                created_at: 1777627800
                status: completed
                model: default
                output:
                - type: message
                  role: assistant
                  status: completed
                  content:
                  - type: output_text
                    text: Hi!
                usage:
                  input_tokens: 12
                  output_tokens: 3
                  total_tokens: 15
            text/event-stream:
              schema:
                type: object
                description: One frame of the stream
                required:
                - data
                properties:
                  id:
                    type: string
                  event:
                    type: string
                  data:
                    type: string
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      security:
      - bearer: []
  /v1/responses/{response_id}:
    get:
      tags:
      - openai
      summary: Get a response, or resume its stream
      operationId: get_response
      parameters:
      - name: response_id
        in: path
        required: true
        schema:
          type: string
      - name: stream
        in: query
        description: Answer with its events.
        required: false
        schema:
          type: boolean
      - name: starting_after
        in: query
        description: 'With `stream`: start after the event with this sequence number.'
        required: false
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: The response, or its events
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
              example:
                id: resp_019b7a4e-52c4-7b12-8e55-0f3a7c91d6e2_0
                object: response
                created_at: 1777627800
                status: completed
                model: default
                output:
                - type: message
                  role: assistant
                  status: completed
                  content:
                  - type: output_text
                    text: Hi!
                usage:
                  input_tokens: 12
                  output_tokens: 3
                  total_tokens: 15
            text/event-stream:
              schema:
                type: object
                description: One frame of the stream
                required:
                - data
                properties:
                  id:
                    type: string
                  event:
                    type: string
                  data:
                    type: string
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      security:
      - bearer: []
    delete:
      tags:
      - openai
      summary: Delete a response
      description: Its messages stay in their thread until the thread's last response, or its conversation, is deleted.
      operationId: delete_response
      parameters:
      - name: response_id
        in: path
        required: true
        schema:
          type: string
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: Deleted
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
              example:
                id: resp_019b7a4e-52c4-7b12-8e55-0f3a7c91d6e2_0
                object: response
                deleted: true
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      security:
      - bearer: []
  /v1/responses/{response_id}/cancel:
    post:
      tags:
      - openai
      summary: Cancel a response
      operationId: cancel_response
      parameters:
      - name: response_id
        in: path
        required: true
        schema:
          type: string
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: The response
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
              example:
                id: resp_019b7a4e-52c4-7b12-8e55-0f3a7c91d6e2_0
                object: response
                created_at: 1777627800
                status: completed
                model: default
                output:
                - type: message
                  role: assistant
                  status: completed
                  content:
                  - type: output_text
                    text: Hi!
                usage:
                  input_tokens: 12
                  output_tokens: 3
                  total_tokens: 15
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      security:
      - bearer: []
  /v1/responses/{response_id}/input_items:
    get:
      tags:
      - openai
      summary: List a response's input items
      description: All that its thread held before the response's first output.
      operationId: list_input_items
      parameters:
      - name: response_id
        in: path
        required: true
        schema:
          type: string
      - name: after
        in: query
        description: The id of the item that the page follows.
        required: false
        schema:
          type: string
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          default: 20
          maximum: 100
          minimum: 1
      - name: order
        in: query
        description: '`desc`, the default, or `asc`.'
        required: false
        schema:
          type: string
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: A list of items
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
              example:
                object: list
                first_id: msg_019b7a4e-52c6-7f48-b1d9-25e4a80c37fb_1_0
                last_id: msg_019b7a4e-52c6-7f48-b1d9-25e4a80c37fb_1_0
                has_more: false
                data:
                - type: message
                  id: msg_019b7a4e-52c6-7f48-b1d9-25e4a80c37fb_1_0
                  role: user
                  status: completed
                  content:
                  - type: input_text
                    text: Hello
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      security:
      - bearer: []
  /v1/conversations:
    post:
      tags:
      - openai
      summary: Create a conversation
      operationId: create_conversation
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OpenAiConversationRequest'
            example:
              metadata:
                topic: trip
        required: true
      responses:
        '200':
          description: The conversation. Its id is `conv_` and its thread's
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
              example:
                id: conv_019b7a4e-52c1-7d30-a3f1-6c0e8d2b9a47
                object: conversation
                created_at: 1777627800
                metadata:
                  topic: trip
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      security:
      - bearer: []
      parameters:
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
  /v1/conversations/{conversation_id}:
    get:
      tags:
      - openai
      summary: Get a conversation
      operationId: get_conversation
      parameters:
      - name: conversation_id
        in: path
        required: true
        schema:
          type: string
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: The conversation
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
              example:
                id: conv_019b7a4e-52c1-7d30-a3f1-6c0e8d2b9a47
                object: conversation
                created_at: 1777627800
                metadata:
                  topic: trip
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      security:
      - bearer: []
    post:
      tags:
      - openai
      summary: Replace a conversation's metadata
      operationId: update_conversation
      parameters:
      - name: conversation_id
        in: path
        required: true
        schema:
          type: string
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OpenAiConversationRequest'
            example:
              metadata:
                topic: trip
        required: true
      responses:
        '200':
          description: The conversation
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
              example:
                id: conv_019b7a4e-52c1-7d30-a3f1-6c0e8d2b9a47
                object: conversation
                created_at: 1777627800
                metadata:
                  topic: trip
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      security:
      - bearer: []
    delete:
      tags:
      - openai
      summary: Delete a conversation
      operationId: delete_conversation
      parameters:
      - name: conversation_id
        in: path
        required: true
        schema:
          type: string
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: Deleted, with its responses
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
              example:
                id: conv_019b7a4e-52c1-7d30-a3f1-6c0e8d2b9a47
                object: conversation.deleted
                deleted: true
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      security:
      - bearer: []
  /v1/conversations/{conversation_id}/items:
    get:
      tags:
      - openai
      summary: List a conversation's items
      operationId: list_conversation_items
      parameters:
      - name: conversation_id
        in: path
        required: true
        schema:
          type: string
      - name: after
        in: query
        description: The id of the item that the page follows.
        required: false
        schema:
          type: string
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          default: 20
          maximum: 100
          minimum: 1
      - name: order
        in: query
        description: '`desc`, the default, or `asc`.'
        required: false
        schema:
          type: string
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: A list of items
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
              example:
                object: list
                first_id: msg_019b7a4e-52c6-7f48-b1d9-25e4a80c37fb_1_0
                last_id: msg_019b7a4e-52c6-7f48-b1d9-25e4a80c37fb_1_0
                has_more: false
                data:
                - type: message
                  id: msg_019b7a4e-52c6-7f48-b1d9-25e4a80c37fb_1_0
                  role: user
                  status: completed
                  content:
                  - type: input_text
                    text: Hello
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      security:
      - bearer: []
    post:
      tags:
      - openai
      summary: Add items to a conversation
      description: Each `function_call` needs its output in the same request.
      operationId: add_conversation_items
      parameters:
      - name: conversation_id
        in: path
        required: true
        schema:
          type: string
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OpenAiConversationRequest'
            example:
              items:
              - role: user
                content: Hello
        required: true
      responses:
        '200':
          description: The new items
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
              example:
                object: list
                first_id: msg_019b7a4e-52c6-7f48-b1d9-25e4a80c37fb_1_0
                last_id: msg_019b7a4e-52c6-7f48-b1d9-25e4a80c37fb_1_0
                has_more: false
                data:
                - type: message
                  id: msg_019b7a4e-52c6-7f48-b1d9-25e4a80c37fb_1_0
                  role: user
                  status: completed
                  content:
                  - type: input_text
                    text: Hello
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      security:
      - bearer: []
  /v1/conversations/{conversation_id}/items/{item_id}:
    get:
      tags:
      - openai
      summary: Get an item of a conversation
      operationId: get_conversation_item
      parameters:
      - name: conversation_id
        in: path
        required: true
        schema:
          type: string
      - name: item_id
        in: path
        required: true
        schema:
          type: string
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: The item
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
              example:
                type: message
                id: msg_019b7a4e-52c6-7f48-b1d9-25e4a80c37fb_1_0
                role: user
                status: completed
                content:
                - type: input_text
                  text: Hello
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/OpenAiError'
        5XX:
          $ref: '#/components/responses/OpenAiError'
      security:
      - bearer: []
  /mcp:
    get:
      tags:
      - adapters
      summary: Resume an MCP call
      description: For a client of 2025-11-25 whose stream has broken. Any node follows the call's run to its end.
      operationId: resume_mcp_call
      parameters:
      - name: Last-Event-ID
        in: header
        required: false
        schema:
          type:
          - string
          - 'null'
        x-example-variable: EVENT_ID
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: The rest of the call
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
              example:
                jsonrpc: '2.0'
                id: 1
                result:
                  content:
                  - type: text
                    text: Hello
                  isError: false
            text/event-stream:
              schema:
                type: object
                description: One frame of the stream
                required:
                - data
                properties:
                  id:
                    type: string
                  event:
                    type: string
                  data:
                    type: string
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          description: An error. Without `Last-Event-ID`, it is a 405
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
      x-example-needs: Set EVENT_ID to the id of the last event that a call has sent.
    post:
      tags:
      - adapters
      summary: Send an MCP message
      description: Streamable HTTP, in the revisions from 2025-03-26 to 2026-07-28. Each agent that the caller may use is a tool.
      operationId: send_mcp_message
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: true
            example:
              jsonrpc: '2.0'
              id: 1
              method: tools/call
              params:
                name: default
                arguments:
                  input: Hello
        required: true
      responses:
        '200':
          description: A JSON-RPC response, or a stream that ends with one
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
              example:
                jsonrpc: '2.0'
                id: 1
                result:
                  content:
                  - type: text
                    text: Hello
                  isError: false
            text/event-stream:
              schema:
                type: object
                description: One frame of the stream
                required:
                - data
                properties:
                  id:
                    type: string
                  event:
                    type: string
                  data:
                    type: string
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        '202':
          description: A notification or a response was taken
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          description: An error of JSON-RPC's, or of the API's
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
      parameters:
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      - name: Runwire-Context
        in: header
        required: false
        schema:
          type: string
        description: 'With a key: the run''s `context`, as a percent-encoded JSON object.'
  /.well-known/oauth-protected-resource/mcp:
    get:
      tags:
      - sign-in
      summary: The metadata of `/mcp` as a protected resource
      description: It is a 404 without `[auth.jwt]`.
      operationId: get_mcp_resource_metadata
      responses:
        '200':
          description: The document
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProtectedResource'
              example:
                resource: https://agents.example.com/mcp
                resource_name: Runwire
                authorization_servers:
                - https://id.example.com
                bearer_methods_supported:
                - header
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security: []
  /v1/agents/{name}/a2a:
    post:
      tags:
      - adapters
      summary: Call an agent by A2A
      description: |-
        JSON-RPC with the methods `SendMessage`, `SendStreamingMessage`, `GetTask`, `ListTasks`, `CancelTask` and
        `SubscribeToTask`.
      operationId: call_a2a
      parameters:
      - name: name
        in: path
        description: The agent
        required: true
        schema:
          type: string
        example: default
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      - name: Runwire-Context
        in: header
        required: false
        schema:
          type: string
        description: 'With a key: the run''s `context`, as a percent-encoded JSON object.'
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: true
            example:
              jsonrpc: '2.0'
              id: 1
              method: SendMessage
              params:
                message:
                  messageId: '1'
                  role: ROLE_USER
                  parts:
                  - text: Hello
        required: true
      responses:
        '200':
          description: A JSON-RPC response, which may be an error, or a stream of them
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
              example:
                jsonrpc: '2.0'
                id: 1
                result:
                  task:
                    status:
                      state: TASK_STATE_COMPLETED
                    artifacts:
                    - artifactId: answer
                      parts:
                      - text: Hello
            text/event-stream:
              schema:
                type: object
                description: One frame of the stream
                required:
                - data
                properties:
                  id:
                    type: string
                  event:
                    type: string
                  data:
                    type: string
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
  /v1/agents/{name}/a2a/.well-known/agent-card.json:
    get:
      tags:
      - adapters
      summary: Get an agent's A2A card
      description: It needs a key or token as any route does, since a name may mean another agent to each tenant.
      operationId: get_a2a_card
      parameters:
      - name: name
        in: path
        description: The agent
        required: true
        schema:
          type: string
        example: default
      - name: Runwire-Owner
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With an admin key: act as this owner. Percent-encoded UTF-8.'
      - name: Runwire-Tenant
        in: header
        required: false
        schema:
          type: string
          minLength: 1
        description: 'With the operator''s admin key: act inside this tenant. Percent-encoded UTF-8.'
      responses:
        '200':
          description: The card
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
              example:
                name: default
                capabilities:
                  streaming: true
                  pushNotifications: false
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
  /healthz:
    get:
      tags:
      - server
      summary: Is the server alive?
      operationId: liveness
      responses:
        '200':
          description: It is
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security: []
  /readyz:
    get:
      tags:
      - server
      summary: Is the server ready?
      description: 503 while it drains, while its last heartbeat has not reached the database, or while its log cannot write.
      operationId: readiness
      responses:
        '200':
          description: It is
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security: []
  /metrics:
    get:
      tags:
      - server
      summary: Get the metrics
      description: Once authentication is on, this needs an admin key.
      operationId: get_metrics
      responses:
        '200':
          description: In Prometheus's text format
          content:
            text/plain:
              schema:
                type: string
              example: runwire_unfinished_runs{status="running"} 3
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security:
      - bearer: []
  /openapi.yaml:
    get:
      tags:
      - server
      summary: This document, as YAML
      operationId: spec_as_yaml
      responses:
        '200':
          description: The document
          content:
            application/yaml:
              example: 'openapi: 3.1.0'
            application/octet-stream:
              schema:
                type: string
                format: binary
                description: The same answer, read as bytes
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security: []
  /openapi.json:
    get:
      tags:
      - server
      summary: This document, as JSON
      operationId: spec_as_json
      responses:
        '200':
          description: The document
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
              example:
                openapi: 3.1.0
                paths: {}
          headers:
            X-Request-Id:
              description: The request's id in the server's log; yours, if you sent one
              required: true
              schema:
                type: string
        4XX:
          $ref: '#/components/responses/Error'
        5XX:
          $ref: '#/components/responses/Error'
      security: []
components:
  schemas:
    Action:
      type: object
      description: 'The answer to one pending action: `result` or `error` for a client tool, and `approved` for any other.'
      required:
      - tool_call_id
      properties:
        tool_call_id:
          type: string
        approved:
          type:
          - boolean
          - 'null'
        arguments:
          type:
          - object
          - 'null'
          description: 'With an approval: run the tool with these instead.'
          additionalProperties: true
        reason:
          type:
          - string
          - 'null'
          description: 'With a denial: what the model is told.'
        content:
          type:
          - object
          - 'null'
          description: 'With an elicitation that is approved: the values of its form.'
          additionalProperties: true
        expires_at:
          oneOf:
          - $ref: '#/components/schemas/Timestamp'
            description: That of the pending action. With it, a repeated request cannot answer a later pause of the same call.
          - type: 'null'
        result:
          description: Any JSON. The model sees a string as it is, and anything else serialized.
        error:
          type:
          - string
          - 'null'
        answered_by:
          type:
          - string
          - 'null'
          description: With authentication on, the server puts here the name of the key, or the owner that has answered.
      additionalProperties: false
    ActionType:
      type: string
      enum:
      - approval
      - client_tool
      - authorization
      - elicitation
    AddFileBatch:
      type: object
      description: Either `file_ids` or `files`.
      properties:
        file_ids:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/FileId'
        files:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/AddVectorStoreFile'
        attributes:
          type:
          - object
          - 'null'
          description: For each file that has none of its own, as is `chunking_strategy`.
          additionalProperties: true
        chunking_strategy:
          oneOf:
          - $ref: '#/components/schemas/ChunkingStrategy'
          - type: 'null'
      additionalProperties: false
    AddMessage:
      type: object
      required:
      - role
      - content
      properties:
        role:
          $ref: '#/components/schemas/Role'
          description: '`user`, `assistant` or `system`.'
        content:
          $ref: '#/components/schemas/Input'
      additionalProperties: false
    AddVectorStoreFile:
      type: object
      required:
      - file_id
      properties:
        file_id:
          $ref: '#/components/schemas/FileId'
          description: From `POST /v1/files`.
        attributes:
          type:
          - object
          - 'null'
          description: Up to 16 strings, numbers or booleans, for a search's `filters`.
          additionalProperties: true
        chunking_strategy:
          oneOf:
          - $ref: '#/components/schemas/ChunkingStrategy'
          - type: 'null'
      additionalProperties: false
    AgUiContext:
      type: object
      required:
      - description
      - value
      properties:
        description:
          type: string
        value:
          type: string
    AgUiHistory:
      type: object
      required:
      - data
      - next_cursor
      - active_run_id
      - interrupts
      properties:
        data:
          type: array
          items:
            type: object
            additionalProperties: true
        next_cursor:
          type:
          - string
          - 'null'
          description: 'Always null: a chat comes whole.'
        active_run_id:
          oneOf:
          - $ref: '#/components/schemas/RunId'
            description: The run that is under way or paused. Running with these messages follows it.
          - type: 'null'
        interrupts:
          type: array
          items:
            type: object
            additionalProperties: true
          description: The approvals that it asks for, as in `RUN_FINISHED`.
    AgUiRequest:
      type: object
      description: AG-UI's `RunAgentInput`. Other fields, `state` among them, are ignored.
      required:
      - threadId
      - runId
      - messages
      properties:
        threadId:
          type: string
          description: The chat's id.
        runId:
          type: string
        messages:
          type: array
          items:
            type: object
            additionalProperties: true
          description: The whole history.
        tools:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/AgUiTool'
          description: Tools that the client runs.
        context:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/AgUiContext'
          description: Goes with the user's new message.
        resume:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/AgUiResumeEntry'
        metadata:
          type:
          - object
          - 'null'
          description: If it is an object, it becomes the run's.
          additionalProperties: true
        forwardedProps:
          type:
          - object
          - 'null'
          description: Of these, `metadata` is read as above, and `toolChoice` if it names one of `tools`.
          additionalProperties: true
    AgUiResumeEntry:
      type: object
      required:
      - interruptId
      - status
      properties:
        interruptId:
          type: string
        status:
          type: string
          enum:
          - resolved
          - cancelled
        payload:
          type:
          - object
          - 'null'
          description: 'With `resolved`: `approved`, and optionally a `reason` or edited `arguments`.'
          additionalProperties: true
    AgUiTool:
      type: object
      required:
      - name
      properties:
        name:
          type: string
        description:
          type:
          - string
          - 'null'
        parameters:
          type:
          - object
          - 'null'
          additionalProperties: true
    Agent:
      type: object
      required:
      - name
      - model
      - max_iterations
      - tools
      - builtin_tools
      - subagents
      - memory
      properties:
        name:
          type: string
        description:
          type:
          - string
          - 'null'
        model:
          type: string
          description: '`remote` for an agent with a `url`.'
        max_iterations:
          type: integer
          format: int32
          minimum: 0
        tools:
          type: array
          items:
            $ref: '#/components/schemas/AgentTool'
          description: An MCP server that is down has none here.
        builtin_tools:
          type: array
          items:
            $ref: '#/components/schemas/BuiltinTool'
        subagents:
          type: array
          items:
            type: string
        skills:
          type: array
          items:
            type: string
          description: Left out if it has none.
        knowledge:
          type: array
          items:
            type: string
          description: Its vector stores. Left out if it has none.
        memory:
          type: boolean
          description: It has its owners' notes, and beside `tools` the three that work on them.
        version:
          type:
          - integer
          - 'null'
          format: int32
          description: Null for an agent of the server's file.
        draft:
          type: boolean
          description: This version has never been live. Left out unless it is true.
        definition:
          oneOf:
          - $ref: '#/components/schemas/AgentDefinition'
            description: |-
              For an admin, and an agent that the API has made: the body that made this version. A tenant's admins
              get it only for the tenant's own agents.
          - type: 'null'
      example:
        name: default
        description: null
        model: openai/gpt-5
        max_iterations: 10
        tools: []
        builtin_tools: []
        subagents: []
        memory: false
    AgentDefinition:
      type: object
      description: The keys of `[agents.NAME]`. It can name only providers and tools of the server's file.
      properties:
        model:
          type:
          - string
          - 'null'
          description: '`PROVIDER/NAME`. By default, that of the agent `default`.'
        fallback_models:
          type:
          - array
          - 'null'
          items:
            type: string
        title_model:
          type:
          - string
          - 'null'
          description: Names a thread that has no title.
        description:
          type:
          - string
          - 'null'
        instructions:
          type:
          - string
          - 'null'
        instructions_template:
          type:
          - string
          - 'null'
          description: 'In place of `instructions`: a minijinja template that sees `context` and `today`.'
        tools:
          type:
          - array
          - 'null'
          items:
            type: string
          description: Names from the file's `[tools]` and `[mcp]`, and single tools of an MCP server as `SERVER__TOOL`.
        tool_search:
          type:
          - boolean
          - 'null'
          description: |-
            Gives the model `find_tools` in place of its tools' definitions. By default, it does so if they exceed the
            provider's cap or a fifth of the window.
        always_load:
          type:
          - array
          - 'null'
          items:
            type: string
          description: The tools, MCP servers and sub-agents that the model need not search for.
        builtin_tools:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/BuiltinTool'
        subagents:
          type:
          - array
          - 'null'
          items:
            type: string
        skills:
          type:
          - array
          - 'null'
          items:
            type: string
          description: The names of skills from the file's `[skills]` or from `/v1/skills`. It reads them with `load_skill`.
        knowledge:
          type:
          - array
          - 'null'
          items:
            type: string
          description: Vector stores, by id or by name. It searches them with `search_knowledge`.
        hooks:
          type:
          - array
          - 'null'
          items:
            type: string
          description: Names from the file's `[hooks]`, in the order in which they are asked.
        memory:
          type:
          - boolean
          - 'null'
          description: Gives it the notes of each run's owner, and the tools `remember`, `forget` and `search_memory`.
        workspace:
          type:
          - boolean
          - 'null'
          description: Gives each of its threads a tree of files, and the agent tools that work on them.
        sandbox:
          type:
          - boolean
          - 'null'
          description: Gives it the workspace, and the tool `bash`.
        max_iterations:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
        temperature:
          type:
          - number
          - 'null'
          format: double
        max_tokens:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
        reasoning:
          oneOf:
          - $ref: '#/components/schemas/Effort'
          - type: 'null'
        tool_choice:
          oneOf:
          - $ref: '#/components/schemas/ToolChoice'
          - type: 'null'
        parallel_tool_calls:
          type:
          - boolean
          - 'null'
          description: With `false`, the model makes one call at a time.
        stop:
          oneOf:
          - $ref: '#/components/schemas/StopSequences'
          - type: 'null'
        top_p:
          type:
          - number
          - 'null'
          format: double
          maximum: 1
          minimum: 0
        seed:
          type:
          - integer
          - 'null'
          format: int64
        presence_penalty:
          type:
          - number
          - 'null'
          format: double
          maximum: 2
          minimum: -2
        frequency_penalty:
          type:
          - number
          - 'null'
          format: double
          maximum: 2
          minimum: -2
        provider_options:
          type:
          - object
          - 'null'
          additionalProperties: true
        response_schema:
          type:
          - object
          - 'null'
          description: A JSON Schema for its answers, unless a run has its own.
          additionalProperties: true
        max_total_tokens:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
        max_cost_usd:
          type:
          - number
          - 'null'
          format: double
        action_timeout_secs:
          type:
          - number
          - 'null'
          format: double
        pruner:
          oneOf:
          - $ref: '#/components/schemas/PrunerDefinition'
          - type: 'null'
      additionalProperties: false
    AgentTool:
      type: object
      required:
      - name
      - description
      - parameters
      - approval
      - idempotent
      - client
      properties:
        name:
          type: string
        description:
          type: string
        parameters:
          type: object
          additionalProperties: true
        approval:
          type: boolean
          description: A person must agree to each call.
        idempotent:
          type: boolean
        client:
          type: boolean
          description: The caller runs it.
    AgentVersion:
      type: object
      description: One version of an agent that the API has made.
      required:
      - name
      - version
      - definition
      - created_at
      properties:
        name:
          type: string
        version:
          type: integer
          format: int32
          description: From 1.
        definition:
          $ref: '#/components/schemas/AgentDefinition'
        draft:
          type: boolean
          description: It has never been live, and only admins can start it. Left out unless it is true.
        created_at:
          $ref: '#/components/schemas/Timestamp'
    AiSdkHistory:
      type: object
      required:
      - data
      - next_cursor
      - active_run_id
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/AiSdkMessage'
        next_cursor:
          type:
          - string
          - 'null'
          description: 'Always null: a chat comes whole.'
        active_run_id:
          oneOf:
          - $ref: '#/components/schemas/RunId'
            description: The run that is under way or paused, which `resume` follows.
          - type: 'null'
    AiSdkMessage:
      type: object
      required:
      - id
      - role
      - parts
      properties:
        id:
          type: string
        role:
          type: string
          enum:
          - system
          - user
          - assistant
        parts:
          type: array
          items:
            type: object
            additionalProperties: true
    AiSdkRequest:
      type: object
      description: What `DefaultChatTransport` sends. Other fields are ignored.
      required:
      - id
      properties:
        id:
          type: string
          description: The chat's id.
        messages:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/AiSdkMessage'
          description: The whole history.
        message:
          oneOf:
          - $ref: '#/components/schemas/AiSdkMessage'
            description: 'In place of `messages`: only the last one.'
          - type: 'null'
        metadata:
          type:
          - object
          - 'null'
          description: If it is an object, it becomes the run's.
          additionalProperties: true
        trigger:
          type: string
          enum:
          - submit-message
          - regenerate-message
        messageId:
          type:
          - string
          - 'null'
        client_tools:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/ToolSpec'
          description: Tools that the client runs, beside those of the agent with `client = true`.
    AnswerActions:
      type: object
      required:
      - actions
      properties:
        actions:
          type: array
          items:
            $ref: '#/components/schemas/Action'
          description: One for each of the run's `pending_actions`.
      additionalProperties: false
    Approver:
      type: string
      description: Who may answer an approval.
      enum:
      - owner
      - backend
      - tenant_admin
    Attachment:
      type: object
      description: 'An image or a file: exactly one of `data`, `url` and `file_id`.'
      properties:
        media_type:
          type:
          - string
          - 'null'
          description: Required with `data`.
        data:
          type:
          - string
          - 'null'
          description: Base64.
        url:
          type:
          - string
          - 'null'
          description: Passed to the provider, never fetched by this server.
        filename:
          type:
          - string
          - 'null'
        file_id:
          oneOf:
          - $ref: '#/components/schemas/FileId'
            description: From `POST /v1/files`.
          - type: 'null'
      additionalProperties: false
    BatchId:
      type: string
      format: uuid
      description: The id of files that were added to a vector store together, a UUIDv7.
    Block:
      type: object
      required:
      - blocked
      properties:
        blocked:
          type: boolean
    BlockId:
      type: string
      description: A message's position in its thread, from 1, written `m1`, `m2`…
      example: m1
    BuiltinTool:
      type: string
      enum:
      - web_search
      - code_execution
    CallbackReceipt:
      type: object
      required:
      - status
      properties:
        status:
          $ref: '#/components/schemas/CallbackStatus'
    CallbackStatus:
      type: string
      description: '`repeated` is a result or error that the call has already. `dropped` is a report that came too soon after the last.'
      enum:
      - accepted
      - repeated
      - dropped
    Chat:
      type: object
      description: A front end's conversation. Each edit puts it on a new thread.
      required:
      - id
      - agent
      - thread_id
      - updated_at
      properties:
        id:
          type: string
          description: 'The front end''s own: the AI SDK''s `id`, or AG-UI''s `threadId`.'
        agent:
          type: string
          description: The agent of its latest run.
        thread_id:
          $ref: '#/components/schemas/ThreadId'
          description: Its current version.
        title:
          type:
          - string
          - 'null'
        preview:
          type:
          - string
          - 'null'
          description: The first 200 characters of its first message's text.
        updated_at:
          $ref: '#/components/schemas/Timestamp'
      example:
        id: example
        agent: default
        thread_id: 019b7a4e-52c1-7d30-a3f1-6c0e8d2b9a47
        title: Trip
        preview: Hello
        updated_at: 2026-05-01T09:30:00.000Z
    Chunking:
      type: object
      description: The size of a file's passages. A token counts as four bytes.
      required:
      - max_chunk_size_tokens
      - chunk_overlap_tokens
      properties:
        max_chunk_size_tokens:
          type: integer
          format: int32
          maximum: 4096
          minimum: 100
        chunk_overlap_tokens:
          type: integer
          format: int32
          description: At most half of the size.
          minimum: 0
      additionalProperties: false
    ChunkingStrategy:
      oneOf:
      - type: object
        required:
        - type
        properties:
          type:
            type: string
            enum:
            - auto
      - type: object
        required:
        - static
        - type
        properties:
          static:
            $ref: '#/components/schemas/Chunking'
          type:
            type: string
            enum:
            - static
      description: '`auto` is 400 tokens, with an overlap of 50.'
    Citation:
      type: object
      properties:
        url:
          type:
          - string
          - 'null'
        title:
          type:
          - string
          - 'null'
        text:
          type:
          - string
          - 'null'
          description: The passage that is cited. A provider's own tool may give none.
        file_id:
          oneOf:
          - $ref: '#/components/schemas/FileId'
            description: The file that a passage from a vector store is in. This and the further fields are left out if unknown.
          - type: 'null'
        page:
          type:
          - integer
          - 'null'
          format: int32
          description: Counts from 1.
          minimum: 0
        marker:
          type:
          - string
          - 'null'
          description: What stands for the source in the tool's result and in the answer, such as `[m5.2]`.
        start_index:
          type:
          - integer
          - 'null'
          description: Where the message's `content` first has that marker, in Unicode characters.
          minimum: 0
        end_index:
          type:
          - integer
          - 'null'
          minimum: 0
    ConfirmSignIn:
      type: object
      required:
      - confirmation
      properties:
        confirmation:
          type: string
          description: From the address of the page that the user's browser was sent to.
      additionalProperties: false
    CreateKey:
      type: object
      required:
      - owner
      properties:
        owner:
          type: string
          description: Owns what the key creates. Several keys can have one owner.
          maxLength: 512
          minLength: 1
        admin:
          type:
          - boolean
          - 'null'
          description: An admin of the key's tenant or, outside a tenant, of the server.
        agents:
          type:
          - array
          - 'null'
          items:
            type: string
          description: The agents that it may see and start, in whose names `*` stands for any text.
        expires_at:
          oneOf:
          - $ref: '#/components/schemas/Timestamp'
          - type: 'null'
      additionalProperties: false
    CreateMemory:
      type: object
      required:
      - text
      properties:
        text:
          type: string
          maxLength: 1000
          minLength: 1
        user:
          type:
          - string
          - 'null'
          description: 'Only runs for this person see it: those whose request had it as OpenAI''s `safety_identifier` or `user`.'
      additionalProperties: false
    CreateRun:
      type: object
      properties:
        input:
          oneOf:
          - $ref: '#/components/schemas/Input'
            description: 'Left out: answer the thread as it stands.'
          - type: 'null'
        agent:
          type:
          - string
          - 'null'
          description: By default the agent of the thread's last run, or else `default`.
        agent_version:
          type:
          - integer
          - 'null'
          format: int32
          description: Of an agent that the API has made. By default, its live one. Only an admin may name a draft.
        background:
          type:
          - boolean
          - 'null'
          description: 'Answer at once, with 202 and the run. It has no effect with `"stream": true`.'
        stream:
          type:
          - boolean
          - 'null'
          description: |-
            Answer with the run's events. That is the default, unless `background` is true. With `false` and no
            `background`, the answer is the run, once it has ended or paused.
        on_busy:
          oneOf:
          - $ref: '#/components/schemas/OnBusy'
          - type: 'null'
        model:
          type:
          - string
          - 'null'
          description: '`PROVIDER/NAME`, in place of the agent''s.'
        instructions:
          type:
          - string
          - 'null'
        additional_instructions:
          type:
          - string
          - 'null'
          description: Follows the agent's instructions.
        tools:
          type:
          - array
          - 'null'
          items:
            type: string
          description: Of the agent's tools, MCP servers or their tools, built-in tools and sub-agents, only these.
        context:
          type:
          - object
          - 'null'
          description: For the agent's template and its tools, at most 4 KiB. Only the holder of a key may send it.
          additionalProperties: true
        temperature:
          type:
          - number
          - 'null'
          format: double
          maximum: 2
          minimum: 0
        max_tokens:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 1
        max_iterations:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 1
        reasoning:
          oneOf:
          - $ref: '#/components/schemas/Effort'
          - type: 'null'
        tool_choice:
          oneOf:
          - $ref: '#/components/schemas/ToolChoice'
          - type: 'null'
        parallel_tool_calls:
          type:
          - boolean
          - 'null'
          description: With `false`, the model makes one call at a time.
        stop:
          oneOf:
          - $ref: '#/components/schemas/StopSequences'
          - type: 'null'
        top_p:
          type:
          - number
          - 'null'
          format: double
          maximum: 1
          minimum: 0
        seed:
          type:
          - integer
          - 'null'
          format: int64
        presence_penalty:
          type:
          - number
          - 'null'
          format: double
          maximum: 2
          minimum: -2
        frequency_penalty:
          type:
          - number
          - 'null'
          format: double
          maximum: 2
          minimum: -2
        client_tools:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/ToolSpec'
          description: Tools that the caller runs. A call pauses the run until its result is posted.
        response_schema:
          type:
          - object
          - 'null'
          description: A JSON Schema. The validated answer is the run's `output_json`.
          additionalProperties: true
        metadata:
          type:
          - object
          - 'null'
          description: At most 16 KiB.
          additionalProperties: true
      additionalProperties: false
    CreateSchedule:
      type: object
      description: Give either `cron` or `at`.
      required:
      - run
      properties:
        cron:
          type:
          - string
          - 'null'
          description: 'Five fields: minute, hour, day of month, month and day of week.'
          example: 0 9 * * MON-FRI
        timezone:
          type:
          - string
          - 'null'
          description: The IANA time zone of `cron`. By default, `UTC`.
          example: Europe/Oslo
        at:
          oneOf:
          - $ref: '#/components/schemas/Timestamp'
            description: A single time.
          - type: 'null'
        run:
          $ref: '#/components/schemas/CreateRun'
          description: At most 256 KiB. Its `stream` and `background` have no effect.
        thread_id:
          oneOf:
          - $ref: '#/components/schemas/ThreadId'
            description: 'Left out: each firing gets a new thread.'
          - type: 'null'
        paused:
          type:
          - boolean
          - 'null'
        metadata:
          type:
          - object
          - 'null'
          description: The schedule's own, at most 16 KiB. Its runs get `run.metadata`.
          additionalProperties: true
      additionalProperties: false
    CreateThread:
      type: object
      properties:
        title:
          type:
          - string
          - 'null'
        metadata:
          type:
          - object
          - 'null'
          description: At most 16 KiB.
          additionalProperties: true
        external_id:
          type:
          - string
          - 'null'
          description: Your own name for the thread. A repeat gives 200 and the existing thread, unchanged.
        messages:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/ImportedMessage'
          description: History to import.
      additionalProperties: false
    CreateTicket:
      type: object
      properties:
        provider_errors:
          type:
          - boolean
          - 'null'
          description: Show errors in the provider's own words, which are not for end users. Only the holder of a key may set it.
      additionalProperties: false
    CreateTrial:
      type: object
      required:
      - run
      properties:
        run:
          $ref: '#/components/schemas/CreateRun'
          description: As when starting a run.
        definition:
          oneOf:
          - $ref: '#/components/schemas/AgentDefinition'
            description: In place of the agent's own. More than a model and instructions needs an admin.
          - type: 'null'
        messages:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/ImportedMessage'
          description: The history before the input.
        tools:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/GivenResult'
          description: What its calls get, at most 1,000. A call without a result is the error `not_recorded`.
        expected_tools:
          type:
          - array
          - 'null'
          items:
            type: string
          description: Names of tools. The run gets a `warning` for each that it lacks, which shows a check on a misspelt name.
        from_run:
          oneOf:
          - $ref: '#/components/schemas/RunId'
            description: Take this run's history, input, settings and results instead. It must be of the tenant that the caller acts in.
          - type: 'null'
      additionalProperties: false
    CreateVectorStore:
      type: object
      properties:
        name:
          type:
          - string
          - 'null'
          description: What an agent's `knowledge` may call it.
        description:
          type:
          - string
          - 'null'
        metadata:
          type:
          - object
          - 'null'
          additionalProperties: true
        expires_after:
          oneOf:
          - $ref: '#/components/schemas/ExpiresAfter'
          - type: 'null'
        file_ids:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/FileId'
          description: From `POST /v1/files`.
        chunking_strategy:
          oneOf:
          - $ref: '#/components/schemas/ChunkingStrategy'
            description: For those files.
          - type: 'null'
      additionalProperties: false
    CreatedKey:
      allOf:
      - $ref: '#/components/schemas/Key'
      - type: object
        required:
        - key
        properties:
          key:
            type: string
            description: 'Send it as `Authorization: Bearer KEY`. It is shown only this once.'
    Credential:
      allOf:
      - $ref: '#/components/schemas/Owned'
      - type: object
        required:
        - name
        - expires_at
        - revoked
        - updated_at
        properties:
          name:
            type: string
          expires_at:
            oneOf:
            - $ref: '#/components/schemas/Timestamp'
              description: Of the current token. Null if it is not known.
            - type: 'null'
          revoked:
            type: boolean
            description: The OAuth server has refused the refresh token, so the user must sign in again.
          updated_at:
            $ref: '#/components/schemas/Timestamp'
            description: When it was last stored or refreshed.
      description: What is known of a stored credential. Its tokens cannot be read back.
    DeletedFile:
      type: object
      required:
      - id
      - object
      - deleted
      properties:
        id:
          $ref: '#/components/schemas/FileId'
        object:
          type: string
        deleted:
          type: boolean
    DeletedSkill:
      type: object
      required:
      - id
      - object
      - deleted
      properties:
        id:
          $ref: '#/components/schemas/SkillId'
        object:
          type: string
        deleted:
          type: boolean
      example:
        id: 019b7a4e-52ca-7b18-8f40-2e5d7c9a1b63
        object: skill.deleted
        deleted: true
    DeletedSkillVersion:
      type: object
      required:
      - id
      - object
      - version
      - deleted
      properties:
        id:
          $ref: '#/components/schemas/SkillVersionId'
        object:
          type: string
        version:
          type: string
        deleted:
          type: boolean
      example:
        id: 019b7a4e-52cb-7c29-b051-3f6e8d0b2c74
        object: skill.version.deleted
        version: '1'
        deleted: true
    DeletedVectorStore:
      type: object
      required:
      - id
      - object
      - deleted
      properties:
        id:
          $ref: '#/components/schemas/StoreId'
        object:
          type: string
        deleted:
          type: boolean
      example:
        id: 019b7a4e-52cc-7d3a-8162-4a7f9e1c3d85
        object: vector_store.deleted
        deleted: true
    DeletedVectorStoreFile:
      type: object
      required:
      - id
      - object
      - deleted
      properties:
        id:
          $ref: '#/components/schemas/FileId'
        object:
          type: string
        deleted:
          type: boolean
      example:
        id: 019b7a4e-52c9-7a05-9c27-d84b16f0e3a8
        object: vector_store.file.deleted
        deleted: true
    Effort:
      type: string
      description: How hard a model should think. Each protocol maps it to the nearest setting that it has.
      enum:
      - none
      - minimal
      - low
      - medium
      - high
      - xhigh
      - max
    Error:
      type: object
      required:
      - error
      properties:
        error:
          $ref: '#/components/schemas/ErrorDetail'
    ErrorCode:
      type: string
      enum:
      - invalid_json
      - invalid_request
      - unknown_agent
      - invalid_cursor
      - blocked
      - unauthorized
      - forbidden
      - forbidden_origin
      - forbidden_host
      - not_found
      - method_not_allowed
      - request_timeout
      - thread_busy
      - idempotency_conflict
      - external_id_taken
      - not_paused
      - not_retryable
      - call_finished
      - call_timed_out
      - call_cancelled
      - memory_full
      - read_only_agent
      - skill_conflict
      - erasure_under_way
      - events_expired
      - precondition_failed
      - body_too_large
      - rate_limited
      - queue_full
      - quota_exceeded
      - too_many_schedules
      - internal
      - unavailable
      - too_many_streams
      - hook_failed
      - sign_in_failed
    ErrorDetail:
      type: object
      required:
      - code
      - message
      properties:
        code:
          $ref: '#/components/schemas/ErrorCode'
        message:
          type: string
          description: Names the field and the fix.
    ErrorType:
      type: string
      enum:
      - authentication
      - quota
      - unknown_model
      - context_length
      - content_filter
      - provider
      - invalid_output
      - hook
      - crashed
      - internal
    Event:
      oneOf:
      - $ref: '#/components/schemas/ExecutionQueuedEvent'
      - $ref: '#/components/schemas/ExecutionStartEvent'
      - $ref: '#/components/schemas/MessageCreatedEvent'
      - $ref: '#/components/schemas/IterationStartEvent'
      - $ref: '#/components/schemas/PruneStartEvent'
      - $ref: '#/components/schemas/SummaryRequestEvent'
      - $ref: '#/components/schemas/PruneEndEvent'
      - $ref: '#/components/schemas/LlmRequestEvent'
      - $ref: '#/components/schemas/LlmStreamChunkEvent'
      - $ref: '#/components/schemas/LlmThinkingChunkEvent'
      - $ref: '#/components/schemas/ReasoningStateEvent'
      - $ref: '#/components/schemas/ToolCallDeltaEvent'
      - $ref: '#/components/schemas/BuiltinToolResultEvent'
      - $ref: '#/components/schemas/UsageEvent'
      - $ref: '#/components/schemas/LlmResponseEvent'
      - $ref: '#/components/schemas/LlmRetryEvent'
      - $ref: '#/components/schemas/ToolSelectedEvent'
      - $ref: '#/components/schemas/ToolExecutingEvent'
      - $ref: '#/components/schemas/ToolDeferredEvent'
      - $ref: '#/components/schemas/ToolSuspendedEvent'
      - $ref: '#/components/schemas/ToolProgressEvent'
      - $ref: '#/components/schemas/ToolResultEvent'
      - $ref: '#/components/schemas/ToolErrorEvent'
      - $ref: '#/components/schemas/FileCreatedEvent'
      - $ref: '#/components/schemas/HookResultEvent'
      - $ref: '#/components/schemas/RemoteStartEvent'
      - $ref: '#/components/schemas/RemoteEndEvent'
      - $ref: '#/components/schemas/StateSnapshotEvent'
      - $ref: '#/components/schemas/StateDeltaEvent'
      - $ref: '#/components/schemas/CustomEvent'
      - $ref: '#/components/schemas/ExecutionPausedEvent'
      - $ref: '#/components/schemas/ExecutionResumedEvent'
      - $ref: '#/components/schemas/ExecutionSteeredEvent'
      - $ref: '#/components/schemas/SubagentPausedEvent'
      - $ref: '#/components/schemas/InfoEvent'
      - $ref: '#/components/schemas/WarningEvent'
      - $ref: '#/components/schemas/IterationLimitEvent'
      - $ref: '#/components/schemas/ExecutionErrorEvent'
      - $ref: '#/components/schemas/ExecutionCompleteEvent'
      discriminator:
        propertyName: kind
        mapping:
          execution_queued: '#/components/schemas/ExecutionQueuedEvent'
          execution_start: '#/components/schemas/ExecutionStartEvent'
          message_created: '#/components/schemas/MessageCreatedEvent'
          iteration_start: '#/components/schemas/IterationStartEvent'
          prune_start: '#/components/schemas/PruneStartEvent'
          summary_request: '#/components/schemas/SummaryRequestEvent'
          prune_end: '#/components/schemas/PruneEndEvent'
          llm_request: '#/components/schemas/LlmRequestEvent'
          llm_stream_chunk: '#/components/schemas/LlmStreamChunkEvent'
          llm_thinking_chunk: '#/components/schemas/LlmThinkingChunkEvent'
          reasoning_state: '#/components/schemas/ReasoningStateEvent'
          tool_call_delta: '#/components/schemas/ToolCallDeltaEvent'
          builtin_tool_result: '#/components/schemas/BuiltinToolResultEvent'
          usage: '#/components/schemas/UsageEvent'
          llm_response: '#/components/schemas/LlmResponseEvent'
          llm_retry: '#/components/schemas/LlmRetryEvent'
          tool_selected: '#/components/schemas/ToolSelectedEvent'
          tool_executing: '#/components/schemas/ToolExecutingEvent'
          tool_deferred: '#/components/schemas/ToolDeferredEvent'
          tool_suspended: '#/components/schemas/ToolSuspendedEvent'
          tool_progress: '#/components/schemas/ToolProgressEvent'
          tool_result: '#/components/schemas/ToolResultEvent'
          tool_error: '#/components/schemas/ToolErrorEvent'
          file_created: '#/components/schemas/FileCreatedEvent'
          hook_result: '#/components/schemas/HookResultEvent'
          remote_start: '#/components/schemas/RemoteStartEvent'
          remote_end: '#/components/schemas/RemoteEndEvent'
          state_snapshot: '#/components/schemas/StateSnapshotEvent'
          state_delta: '#/components/schemas/StateDeltaEvent'
          custom: '#/components/schemas/CustomEvent'
          execution_paused: '#/components/schemas/ExecutionPausedEvent'
          execution_resumed: '#/components/schemas/ExecutionResumedEvent'
          execution_steered: '#/components/schemas/ExecutionSteeredEvent'
          subagent_paused: '#/components/schemas/SubagentPausedEvent'
          info: '#/components/schemas/InfoEvent'
          warning: '#/components/schemas/WarningEvent'
          iteration_limit: '#/components/schemas/IterationLimitEvent'
          execution_error: '#/components/schemas/ExecutionErrorEvent'
          execution_complete: '#/components/schemas/ExecutionCompleteEvent'
      description: The `data` of a frame. Ignore kinds and fields that you do not know.
    EventEnvelope:
      type: object
      description: The fields that every event has, beside `kind` and its own.
      required:
      - seq
      - run_id
      - turn
      - time
      properties:
        seq:
          type: integer
          format: int64
          description: 1, 2, 3… within the run.
        run_id:
          $ref: '#/components/schemas/RunId'
        turn:
          type: integer
          format: int32
        time:
          $ref: '#/components/schemas/Timestamp'
    ExpiresAfter:
      type: object
      description: The store loses its files after this many days without a search or a change.
      required:
      - anchor
      - days
      properties:
        anchor:
          type: string
          enum:
          - last_active_at
        days:
          type: integer
          format: int32
          maximum: 365
          minimum: 1
      additionalProperties: false
    File:
      allOf:
      - $ref: '#/components/schemas/Owned'
      - type: object
        required:
        - id
        - filename
        - media_type
        - size
        - created_at
        properties:
          id:
            $ref: '#/components/schemas/FileId'
          filename:
            type: string
          media_type:
            type: string
            description: From the file's bytes, else from its label and name.
          size:
            type: integer
            format: int64
            description: In bytes.
          created_at:
            type: integer
            format: int64
            description: In seconds since 1970, which is what OpenAI's clients read here.
          expires_at:
            type:
            - integer
            - 'null'
            format: int64
            description: Likewise. Null if the file is kept until it is deleted.
    FileBatch:
      type: object
      required:
      - id
      - object
      - vector_store_id
      - status
      - file_counts
      - created_at
      properties:
        id:
          $ref: '#/components/schemas/BatchId'
        object:
          type: string
        vector_store_id:
          $ref: '#/components/schemas/StoreId'
        status:
          $ref: '#/components/schemas/FileStatus'
          description: '`failed` only if all of its files have.'
        file_counts:
          $ref: '#/components/schemas/FileCounts'
        created_at:
          type: integer
          format: int64
          description: In seconds since 1970.
      example:
        id: 019b7a4e-52cd-7e4b-9273-5b80af2d4e96
        object: vector_store.files_batch
        vector_store_id: 019b7a4e-52cc-7d3a-8162-4a7f9e1c3d85
        status: completed
        file_counts:
          in_progress: 0
          completed: 1
          failed: 0
          cancelled: 0
          total: 1
        created_at: 1777627800
    FileCounts:
      type: object
      required:
      - in_progress
      - completed
      - failed
      - cancelled
      - total
      properties:
        in_progress:
          type: integer
          format: int64
        completed:
          type: integer
          format: int64
        failed:
          type: integer
          format: int64
        cancelled:
          type: integer
          format: int64
        total:
          type: integer
          format: int64
    FileError:
      type: object
      description: Why a file cannot be read or indexed.
      required:
      - code
      - message
      properties:
        code:
          $ref: '#/components/schemas/FileErrorCode'
        message:
          type: string
    FileErrorCode:
      type: string
      enum:
      - invalid_file
      - unsupported_file
      - server_error
    FileId:
      type: string
      format: uuid
      description: A file's id, a UUIDv7.
    FileObject:
      allOf:
      - $ref: '#/components/schemas/File'
      - type: object
        required:
        - object
        - bytes
        - purpose
        - status
        properties:
          object:
            type: string
          bytes:
            type: integer
            format: int64
            description: The same as `size`.
          purpose:
            type: string
          status:
            type: string
      description: A file, with the further fields that OpenAI's clients expect.
      example:
        id: 019b7a4e-52c9-7a05-9c27-d84b16f0e3a8
        owner: default
        object: file
        filename: hello.txt
        media_type: text/plain
        size: 6
        bytes: 6
        purpose: user_data
        status: processed
        created_at: 1777627800
        expires_at: null
    FileStatus:
      type: string
      enum:
      - in_progress
      - completed
      - failed
      - cancelled
    FiringCounts:
      type: object
      description: How many of a schedule's firings have had each status.
      required:
      - started
      - skipped
      - failed
      properties:
        started:
          type: integer
          format: int64
        skipped:
          type: integer
          format: int64
        failed:
          type: integer
          format: int64
    FiringOutcome:
      type: object
      description: What came of one of a schedule's times.
      required:
      - status
      - scheduled_at
      - fired_at
      properties:
        status:
          $ref: '#/components/schemas/FiringStatus'
        scheduled_at:
          $ref: '#/components/schemas/Timestamp'
          description: The time that was due. After downtime, the first that was missed.
        fired_at:
          $ref: '#/components/schemas/Timestamp'
        run_id:
          oneOf:
          - $ref: '#/components/schemas/RunId'
            description: The run that it started, or the previous one, for which it was skipped.
          - type: 'null'
        run_status:
          oneOf:
          - $ref: '#/components/schemas/RunStatus'
            description: That run's status now. Null if it has been deleted.
          - type: 'null'
        reason:
          type:
          - string
          - 'null'
          description: Why it started no run.
    FiringStatus:
      type: string
      enum:
      - started
      - skipped
      - failed
    ForkThread:
      type: object
      properties:
        message_id:
          oneOf:
          - $ref: '#/components/schemas/MessageId'
            description: The last message to copy; by default, all. A tool call is never split from its result.
          - type: 'null'
        title:
          type:
          - string
          - 'null'
          description: By default, the original's.
        metadata:
          type:
          - object
          - 'null'
          description: By default, the original's.
          additionalProperties: true
      additionalProperties: false
    GivenResult:
      type: object
      description: 'What a trial''s calls of one tool get: either `result` or `error`.'
      required:
      - name
      properties:
        name:
          type: string
        arguments:
          type:
          - object
          - 'null'
          description: Only for calls that have these, and maybe others. Such a result comes before one without them.
          additionalProperties: true
        result:
          description: Any JSON. The model sees a string as it is, and anything else serialized.
        error:
          type:
          - string
          - 'null'
      additionalProperties: false
    Grants:
      type: object
      description: What a tenant may use of the server's file. In each name, `*` stands for any text.
      properties:
        models:
          type:
          - array
          - 'null'
          items:
            type: string
          description: For its own agents and its runs. If null, the model of the file's agent `default`.
          default: null
        tools:
          type: array
          items:
            type: string
          description: 'For its own agents: names from `[tools]` and `[mcp]`, single tools of MCP servers, `bash`, `web_search` and `code_execution`.'
          default: []
        agents:
          type: array
          items:
            type: string
          description: The operator's agents that it may run. Each brings its own models, tools and sub-agents.
          default: []
        skills:
          type: array
          items:
            type: string
          description: The operator's skills that its own agents may have.
          default: []
      additionalProperties: false
    Health:
      type: object
      required:
      - status
      properties:
        status:
          type: string
          example: ok
    HookAction:
      type: string
      enum:
      - allow
      - replace
      - block
      - ask
    HookPoint:
      type: string
      enum:
      - input
      - tool_call
      - tool_result
      - output
    HookVerdict:
      type: object
      description: What one hook has decided. It never holds the content that the hook was sent.
      required:
      - hook
      - point
      - action
      properties:
        hook:
          type: string
        point:
          $ref: '#/components/schemas/HookPoint'
        action:
          $ref: '#/components/schemas/HookAction'
        tool_call_id:
          type:
          - string
          - 'null'
          description: The call whose arguments or result were checked.
        reason:
          type:
          - string
          - 'null'
          description: In the hook's own words.
        error:
          type:
          - string
          - 'null'
          description: Why the hook gave no verdict. `action` is then its `on_error`.
        approver:
          oneOf:
          - $ref: '#/components/schemas/Approver'
            description: 'With `ask`: whose approval the call waits for. Left out if the owner''s will do.'
          - type: 'null'
    Identity:
      allOf:
      - $ref: '#/components/schemas/Owned'
      - type: object
        required:
        - admin
        - end_user
        - time
        properties:
          admin:
            type: boolean
            description: True for an admin key, for an admin of a tenant, and for everyone on a server without authentication.
          end_user:
            type: boolean
            description: True for the bearer of a JWT who is no admin.
          allow:
            type:
            - array
            - 'null'
            items:
              type: string
            description: An end user's `allow` list. Null for others, whom it does not limit.
          time:
            $ref: '#/components/schemas/Timestamp'
            description: The server's clock.
    ImportedCall:
      type: object
      required:
      - id
      - name
      properties:
        id:
          type: string
        name:
          type: string
        arguments:
          type: object
          additionalProperties: true
      additionalProperties: false
    ImportedMessage:
      type: object
      required:
      - role
      properties:
        role:
          $ref: '#/components/schemas/Role'
        content:
          oneOf:
          - $ref: '#/components/schemas/Input'
            description: May be left out of an assistant's message that has calls.
          - type: 'null'
        tool_calls:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/ImportedCall'
          description: On an assistant's message. A `tool` message for each must follow it.
        tool_call_id:
          type:
          - string
          - 'null'
          description: On a `tool` message.
      additionalProperties: false
    Input:
      oneOf:
      - type: string
      - type: array
        items:
          $ref: '#/components/schemas/InputPart'
      description: A string, or parts.
    InputPart:
      oneOf:
      - $ref: '#/components/schemas/TextInputPart'
      - $ref: '#/components/schemas/ImageInputPart'
      - $ref: '#/components/schemas/FileInputPart'
      discriminator:
        propertyName: type
        mapping:
          text: '#/components/schemas/TextInputPart'
          image: '#/components/schemas/ImageInputPart'
          file: '#/components/schemas/FileInputPart'
    Key:
      allOf:
      - $ref: '#/components/schemas/Owned'
      - type: object
        required:
        - id
        - admin
        - created_at
        properties:
          id:
            $ref: '#/components/schemas/KeyId'
          admin:
            type: boolean
          agents:
            type:
            - array
            - 'null'
            items:
              type: string
            description: Null for all that are open to its tenant or, without a tenant, for those of the server's file.
          expires_at:
            oneOf:
            - $ref: '#/components/schemas/Timestamp'
            - type: 'null'
          created_at:
            $ref: '#/components/schemas/Timestamp'
      description: What is known of a key that the API has made. The key itself cannot be read back.
    KeyId:
      type: string
      format: uuid
      description: The id of a key that the API has made, a UUIDv7.
    List_Skill:
      type: object
      description: A page, with the further fields that OpenAI's clients expect.
      required:
      - object
      - data
      - first_id
      - last_id
      - has_more
      - next_cursor
      properties:
        object:
          type: string
        data:
          type: array
          items:
            type: object
            required:
            - id
            - object
            - name
            - description
            - default_version
            - latest_version
            - created_at
            properties:
              id:
                $ref: '#/components/schemas/SkillId'
              object:
                type: string
              name:
                type: string
                description: What an agent's `skills` calls it.
              description:
                type: string
                description: Of the default version.
              default_version:
                type: string
                description: The one that new runs get.
              latest_version:
                type: string
              created_at:
                type: integer
                format: int64
                description: In seconds since 1970.
        first_id:
          type:
          - string
          - 'null'
        last_id:
          type:
          - string
          - 'null'
        has_more:
          type: boolean
        next_cursor:
          type:
          - string
          - 'null'
    List_SkillVersion:
      type: object
      description: A page, with the further fields that OpenAI's clients expect.
      required:
      - object
      - data
      - first_id
      - last_id
      - has_more
      - next_cursor
      properties:
        object:
          type: string
        data:
          type: array
          items:
            type: object
            required:
            - id
            - object
            - skill_id
            - version
            - name
            - description
            - created_at
            properties:
              id:
                $ref: '#/components/schemas/SkillVersionId'
              object:
                type: string
              skill_id:
                $ref: '#/components/schemas/SkillId'
              version:
                type: string
              name:
                type: string
              description:
                type: string
              created_at:
                type: integer
                format: int64
                description: In seconds since 1970.
        first_id:
          type:
          - string
          - 'null'
        last_id:
          type:
          - string
          - 'null'
        has_more:
          type: boolean
        next_cursor:
          type:
          - string
          - 'null'
    List_VectorStore:
      type: object
      description: A page, with the further fields that OpenAI's clients expect.
      required:
      - object
      - data
      - first_id
      - last_id
      - has_more
      - next_cursor
      properties:
        object:
          type: string
        data:
          type: array
          items:
            allOf:
            - $ref: '#/components/schemas/Owned'
              description: '`owner` is empty if the store is its tenant''s.'
            - type: object
              required:
              - id
              - object
              - name
              - status
              - file_counts
              - usage_bytes
              - metadata
              - created_at
              - last_active_at
              properties:
                id:
                  $ref: '#/components/schemas/StoreId'
                object:
                  type: string
                name:
                  type: string
                description:
                  type:
                  - string
                  - 'null'
                status:
                  type: string
                  description: '`in_progress` while a file is being indexed, else `completed` or `expired`.'
                file_counts:
                  $ref: '#/components/schemas/FileCounts'
                usage_bytes:
                  type: integer
                  format: int64
                  description: What its index adds to `stored_bytes`.
                metadata:
                  type: object
                  additionalProperties: true
                created_at:
                  type: integer
                  format: int64
                  description: In seconds since 1970, as are the other times.
                last_active_at:
                  type: integer
                  format: int64
                expires_after:
                  oneOf:
                  - $ref: '#/components/schemas/ExpiresAfter'
                  - type: 'null'
                expires_at:
                  type:
                  - integer
                  - 'null'
                  format: int64
        first_id:
          type:
          - string
          - 'null'
        last_id:
          type:
          - string
          - 'null'
        has_more:
          type: boolean
        next_cursor:
          type:
          - string
          - 'null'
    List_VectorStoreFile:
      type: object
      description: A page, with the further fields that OpenAI's clients expect.
      required:
      - object
      - data
      - first_id
      - last_id
      - has_more
      - next_cursor
      properties:
        object:
          type: string
        data:
          type: array
          items:
            type: object
            required:
            - id
            - object
            - vector_store_id
            - filename
            - status
            - last_error
            - attributes
            - chunking_strategy
            - usage_bytes
            - created_at
            properties:
              id:
                $ref: '#/components/schemas/FileId'
              object:
                type: string
              vector_store_id:
                $ref: '#/components/schemas/StoreId'
              filename:
                type: string
              status:
                $ref: '#/components/schemas/FileStatus'
              last_error:
                oneOf:
                - $ref: '#/components/schemas/FileError'
                - type: 'null'
              attributes:
                type: object
                additionalProperties: true
              chunking_strategy:
                $ref: '#/components/schemas/ChunkingStrategy'
              usage_bytes:
                type: integer
                format: int64
              created_at:
                type: integer
                format: int64
                description: In seconds since 1970.
        first_id:
          type:
          - string
          - 'null'
        last_id:
          type:
          - string
          - 'null'
        has_more:
          type: boolean
        next_cursor:
          type:
          - string
          - 'null'
    Memory:
      allOf:
      - $ref: '#/components/schemas/Owned'
      - type: object
        required:
        - id
        - text
        - run_id
        - created_at
        - updated_at
        properties:
          id:
            $ref: '#/components/schemas/MemoryId'
          user:
            type:
            - string
            - 'null'
            description: Whom it is about, as OpenAI's `safety_identifier` or `user` has named them. Left out if nobody was named.
          text:
            type: string
          run_id:
            oneOf:
            - $ref: '#/components/schemas/RunId'
              description: The run that wrote it, which may have been deleted since. Null if it came through the API.
            - type: 'null'
          created_at:
            $ref: '#/components/schemas/Timestamp'
          updated_at:
            $ref: '#/components/schemas/Timestamp'
      description: One note.
      example:
        id: 019b7a4e-52c8-7d13-8a6b-3f0c91e5b247
        owner: default
        text: Lives in Oslo
        run_id: null
        created_at: 2026-05-01T09:30:00.000Z
        updated_at: 2026-05-01T09:30:00.000Z
    MemoryId:
      type: string
      format: uuid
      description: A note's id, a UUIDv7.
    MemoryText:
      type: object
      required:
      - text
      properties:
        text:
          type: string
          maxLength: 1000
          minLength: 1
      additionalProperties: false
    Message:
      allOf:
      - $ref: '#/components/schemas/MessageBody'
      - type: object
        required:
        - id
        - thread_id
        - turn
        - block_id
        - content
        - parked
        - created_at
        properties:
          id:
            $ref: '#/components/schemas/MessageId'
          thread_id:
            $ref: '#/components/schemas/ThreadId'
          run_id:
            oneOf:
            - $ref: '#/components/schemas/RunId'
              description: Null for imported and forked history.
            - type: 'null'
          turn:
            type: integer
            format: int32
            description: 0 for imported and forked history.
          block_id:
            $ref: '#/components/schemas/BlockId'
          content:
            type: string
            description: The visible text.
          parked:
            type: boolean
            description: The pruner hides this message from the model.
          created_at:
            $ref: '#/components/schemas/Timestamp'
      example:
        id: 019b7a4e-52c6-7f48-b1d9-25e4a80c37fb
        thread_id: 019b7a4e-52c1-7d30-a3f1-6c0e8d2b9a47
        run_id: 019b7a4e-52c4-7b12-8e55-0f3a7c91d6e2
        turn: 1
        block_id: m1
        content: Hello
        role: user
        parts:
        - type: text
          text: Hello
        citations: []
        tool_call_id: null
        is_error: false
        incomplete: false
        parked: false
        created_at: 2026-05-01T09:30:00.000Z
    MessageBody:
      type: object
      description: What a message says, apart from where it stands.
      required:
      - role
      - parts
      - citations
      - is_error
      - incomplete
      properties:
        role:
          $ref: '#/components/schemas/Role'
        parts:
          type: array
          items:
            $ref: '#/components/schemas/Part'
          description: Everything in the message, in order.
        citations:
          type: array
          items:
            $ref: '#/components/schemas/Citation'
        tool_call_id:
          type:
          - string
          - 'null'
          description: The call that a `tool` message answers.
        is_error:
          type: boolean
          description: A `tool` message whose call failed.
        edited_arguments:
          type:
          - object
          - 'null'
          description: What a `tool` message's call was made with, if an approval changed its arguments.
          additionalProperties: true
        from_client:
          type: boolean
          description: A `tool` message whose result a client has given. Left out unless it is true.
        has_sources:
          type: boolean
          description: A `tool` message whose result has sources that an answer may cite. Left out unless it is true.
        files:
          type: array
          items:
            $ref: '#/components/schemas/OutputFile'
          description: The outputs of a `tool` message's call. Left out if there are none.
        author:
          type:
          - string
          - 'null'
          description: With authentication on, the owner who has sent it. Left out for what a model or a tool has written.
        by_operator:
          type: boolean
          description: The operator has written it inside a tenant. Left out unless it is true.
        incomplete:
          type: boolean
          description: A cancel or a hook cut this answer short.
    MessageId:
      type: string
      format: uuid
      description: A message's id, a UUIDv7.
    OnBusy:
      type: string
      description: What a new run does about an unfinished one on its thread.
      enum:
      - queue
      - reject
      - interrupt
      - steer
    OpenAiChatRequest:
      type: object
      description: |-
        The fields that are read, beside `tools`, `tool_choice`, `response_format`, `safety_identifier`, `user`,
        `parallel_tool_calls`, `stop`, `top_p`, `seed` and the penalties.
      required:
      - model
      - messages
      properties:
        model:
          type: string
          description: An agent's name.
        messages:
          type: array
          items:
            type: object
            additionalProperties: true
        stream:
          type:
          - boolean
          - 'null'
        temperature:
          type:
          - number
          - 'null'
          format: double
        max_tokens:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
        max_completion_tokens:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
        reasoning_effort:
          oneOf:
          - $ref: '#/components/schemas/Effort'
          - type: 'null'
        metadata:
          type:
          - object
          - 'null'
          additionalProperties: true
        store:
          type:
          - boolean
          - 'null'
          description: With `false`, the thread is never listed, and is deleted soon after the run has ended.
    OpenAiConversationRequest:
      type: object
      properties:
        items:
          type:
          - array
          - 'null'
          items:
            type: object
            additionalProperties: true
        metadata:
          type:
          - object
          - 'null'
          additionalProperties: true
    OpenAiResponseRequest:
      type: object
      description: |-
        The fields that are read, beside `tools`, `tool_choice`, `text.format`, `safety_identifier`, `user`,
        `parallel_tool_calls` and `top_p`.
      required:
      - model
      properties:
        model:
          type: string
          description: An agent's name.
        input:
          description: A string, or a list of items.
        instructions:
          type:
          - string
          - 'null'
          description: Follows the agent's own.
        previous_response_id:
          type:
          - string
          - 'null'
        conversation:
          description: An id, or an object with one.
        temperature:
          type:
          - number
          - 'null'
          format: double
        max_output_tokens:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
        reasoning:
          oneOf:
          - type: object
            properties:
              effort:
                oneOf:
                - $ref: '#/components/schemas/Effort'
                - type: 'null'
          - type: 'null'
        metadata:
          type:
          - object
          - 'null'
          additionalProperties: true
        store:
          type:
          - boolean
          - 'null'
        background:
          type:
          - boolean
          - 'null'
        stream:
          type:
          - boolean
          - 'null'
    OutputFile:
      type: object
      description: A file that a run has written under `outputs/`. It is also a file of the run's owner, at `/v1/files/{id}`.
      required:
      - id
      - path
      - filename
      - media_type
      - size
      properties:
        id:
          $ref: '#/components/schemas/FileId'
        path:
          type: string
          description: In the workspace.
        filename:
          type: string
        media_type:
          type: string
        size:
          type: integer
          format: int64
          description: In bytes.
    Owned:
      type: object
      description: An owner as the API shows it.
      required:
      - owner
      properties:
        owner:
          $ref: '#/components/schemas/Owner'
        tenant:
          type:
          - string
          - 'null'
          description: The tenant within which the owner has its name. Left out if there is none.
      example:
        owner: default
    Owner:
      type: string
      description: 'Whose a thread is: the name of an API key''s table, or `jwt:SUBJECT`.'
    PageText:
      type: object
      required:
      - type
      - text
      properties:
        type:
          type: string
        text:
          type: string
        page:
          type:
          - integer
          - 'null'
          format: int32
          description: Of a PDF, or a slide's number. Left out for the other formats.
    Page_Agent:
      type: object
      required:
      - data
      - next_cursor
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Agent'
        next_cursor:
          type:
          - string
          - 'null'
          description: Pass it as `cursor` for the next page. Null on the last.
    Page_AgentVersion:
      type: object
      required:
      - data
      - next_cursor
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/AgentVersion'
        next_cursor:
          type:
          - string
          - 'null'
          description: Pass it as `cursor` for the next page. Null on the last.
    Page_Chat:
      type: object
      required:
      - data
      - next_cursor
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Chat'
        next_cursor:
          type:
          - string
          - 'null'
          description: Pass it as `cursor` for the next page. Null on the last.
    Page_Credential:
      type: object
      required:
      - data
      - next_cursor
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Credential'
        next_cursor:
          type:
          - string
          - 'null'
          description: Pass it as `cursor` for the next page. Null on the last.
    Page_FileObject:
      type: object
      required:
      - data
      - next_cursor
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/FileObject'
        next_cursor:
          type:
          - string
          - 'null'
          description: Pass it as `cursor` for the next page. Null on the last.
    Page_Key:
      type: object
      required:
      - data
      - next_cursor
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Key'
        next_cursor:
          type:
          - string
          - 'null'
          description: Pass it as `cursor` for the next page. Null on the last.
    Page_Memory:
      type: object
      required:
      - data
      - next_cursor
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Memory'
        next_cursor:
          type:
          - string
          - 'null'
          description: Pass it as `cursor` for the next page. Null on the last.
    Page_Message:
      type: object
      required:
      - data
      - next_cursor
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Message'
        next_cursor:
          type:
          - string
          - 'null'
          description: Pass it as `cursor` for the next page. Null on the last.
    Page_Run:
      type: object
      required:
      - data
      - next_cursor
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Run'
        next_cursor:
          type:
          - string
          - 'null'
          description: Pass it as `cursor` for the next page. Null on the last.
    Page_Schedule:
      type: object
      required:
      - data
      - next_cursor
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Schedule'
        next_cursor:
          type:
          - string
          - 'null'
          description: Pass it as `cursor` for the next page. Null on the last.
    Page_Tenant:
      type: object
      required:
      - data
      - next_cursor
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Tenant'
        next_cursor:
          type:
          - string
          - 'null'
          description: Pass it as `cursor` for the next page. Null on the last.
    Page_TenantCredential:
      type: object
      required:
      - data
      - next_cursor
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/TenantCredential'
        next_cursor:
          type:
          - string
          - 'null'
          description: Pass it as `cursor` for the next page. Null on the last.
    Page_Thread:
      type: object
      required:
      - data
      - next_cursor
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Thread'
        next_cursor:
          type:
          - string
          - 'null'
          description: Pass it as `cursor` for the next page. Null on the last.
    Page_UsageRow:
      type: object
      required:
      - data
      - next_cursor
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/UsageRow'
        next_cursor:
          type:
          - string
          - 'null'
          description: Pass it as `cursor` for the next page. Null on the last.
    Page_WorkspaceEntry:
      type: object
      required:
      - data
      - next_cursor
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/WorkspaceEntry'
        next_cursor:
          type:
          - string
          - 'null'
          description: Pass it as `cursor` for the next page. Null on the last.
    Part:
      oneOf:
      - $ref: '#/components/schemas/TextPart'
      - $ref: '#/components/schemas/ImagePart'
      - $ref: '#/components/schemas/FilePart'
      - $ref: '#/components/schemas/ReasoningPart'
      - $ref: '#/components/schemas/ToolCallPart'
      - $ref: '#/components/schemas/BuiltinToolPart'
      discriminator:
        propertyName: type
        mapping:
          text: '#/components/schemas/TextPart'
          image: '#/components/schemas/ImagePart'
          file: '#/components/schemas/FilePart'
          reasoning: '#/components/schemas/ReasoningPart'
          tool_call: '#/components/schemas/ToolCallPart'
          builtin_tool: '#/components/schemas/BuiltinToolPart'
    PendingAction:
      type: object
      required:
      - tool_call_id
      - tool_name
      - arguments
      - type
      - expires_at
      properties:
        tool_call_id:
          type: string
        tool_name:
          type: string
        arguments:
          type: object
          additionalProperties: true
        type:
          $ref: '#/components/schemas/ActionType'
        approver:
          oneOf:
          - $ref: '#/components/schemas/Approver'
            description: Left out if it is `owner`.
          - type: 'null'
        reason:
          type:
          - string
          - 'null'
          description: Why a hook has asked for this approval.
        message:
          type:
          - string
          - 'null'
          description: 'With an authorization or an elicitation: what to tell the user.'
        url:
          type:
          - string
          - 'null'
          description: Where the user is to go, in a browser.
        schema:
          type:
          - object
          - 'null'
          description: The form of an elicitation, as a JSON Schema.
          additionalProperties: true
        credential:
          type:
          - string
          - 'null'
          description: The credential that an authorization is for.
        scope:
          type:
          - string
          - 'null'
          description: What the tool has found that credential's token to lack.
        interrupt_id:
          type:
          - string
          - 'null'
          description: The id that a remote agent gave its interrupt.
        run_id:
          oneOf:
          - $ref: '#/components/schemas/RunId'
            description: The run of the sub-agent that waits. Left out for the run's own action.
          - type: 'null'
        agent:
          type:
          - string
          - 'null'
          description: That sub-agent's name.
        expires_at:
          $ref: '#/components/schemas/Timestamp'
    PostCallback:
      type: object
      description: One of `result`, `error` and `progress`.
      properties:
        result:
          description: Any JSON. The model sees a string as it is, and anything else serialized.
        error:
          type:
          - string
          - 'null'
        progress:
          type:
          - number
          - 'null'
          format: double
        total:
          type:
          - number
          - 'null'
          format: double
          description: With `progress`.
        message:
          type:
          - string
          - 'null'
          description: With `progress`. It is cut at 1 KiB.
      additionalProperties: false
    PreviewSchedule:
      type: object
      required:
      - cron
      properties:
        cron:
          type: string
          example: 0 9 * * MON-FRI
        timezone:
          type:
          - string
          - 'null'
          description: By default, `UTC`.
          example: Europe/Oslo
      additionalProperties: false
    ProtectedResource:
      type: object
      required:
      - resource
      - resource_name
      - authorization_servers
      - bearer_methods_supported
      properties:
        resource:
          type: string
        resource_name:
          type: string
        authorization_servers:
          type: array
          items:
            type: string
          description: The `issuer` of `[auth.jwt]`.
        bearer_methods_supported:
          type: array
          items:
            type: string
        scopes_supported:
          type: array
          items:
            type: string
          description: The `mcp_scopes` of `[auth.jwt]`. Left out if there are none.
    ProviderState:
      type: object
      description: What a provider needs back, unchanged, to continue from a part. It goes to no other provider.
      required:
      - provider
      - protocol
      - model
      - data
      properties:
        provider:
          type: string
        protocol:
          type: string
        model:
          type: string
        data: {}
    PruneMethod:
      type: string
      enum:
      - curator
      - rules
    PrunerDefinition:
      type: object
      properties:
        enabled:
          type:
          - boolean
          - 'null'
        curator:
          type:
          - string
          - 'null'
        summary:
          type:
          - boolean
          - 'null'
          description: With `false`, parked messages leave only a stub.
        summary_model:
          type:
          - string
          - 'null'
          description: Writes the summaries. By default, the run's own model does.
      additionalProperties: false
    PublishAgent:
      type: object
      required:
      - version
      properties:
        version:
          type: integer
          format: int32
      additionalProperties: false
    Purpose:
      type: string
      description: What a model was called for.
      enum:
      - agent
      - curator
      - summary
    PutCredential:
      type: object
      required:
      - token
      properties:
        token:
          type: string
          description: 'Sent to tools as `Authorization: Bearer TOKEN`.'
          maxLength: 8192
          pattern: ^[!-~]+$
        refresh_token:
          type:
          - string
          - 'null'
          description: Traded for a new token at the credential's `token_url`.
          maxLength: 8192
          pattern: ^[!-~]+$
        expires_at:
          oneOf:
          - $ref: '#/components/schemas/Timestamp'
            description: When `token` expires. Without it, a refresh waits until a tool answers 401.
          - type: 'null'
      additionalProperties: false
    PutTenantCredential:
      type: object
      required:
      - token
      properties:
        token:
          type: string
          description: The tenant's API key at the provider.
          maxLength: 8192
          pattern: ^[!-~]+$
      additionalProperties: false
    Question:
      type: object
      description: 'What an MCP server asks of the user: to fill in a form, or to visit a URL.'
      required:
      - key
      - message
      properties:
        key:
          type: string
          description: The server's name for it.
        message:
          type: string
        schema:
          type:
          - object
          - 'null'
          description: The form, as a JSON Schema.
          additionalProperties: true
        url:
          type:
          - string
          - 'null'
    Quota:
      type: object
      description: A limit that is null is the file's default, or none. Days and months are UTC's.
      properties:
        tokens_per_day:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
        cost_usd_per_month:
          type:
          - number
          - 'null'
          format: double
          minimum: 0
        active_runs:
          type:
          - integer
          - 'null'
          format: int32
          description: More wait in the queue. Paused runs and sub-agents do not count.
          minimum: 1
        stored_bytes:
          type:
          - integer
          - 'null'
          format: int64
          description: Of threads, runs, files and schedules. For an end user it is 1 GiB unless the file has a default.
          minimum: 0
      additionalProperties: false
    QuotaStatus:
      type: object
      description: The limits that hold for an owner, with what has been used of them.
      properties:
        tokens_per_day:
          type:
          - integer
          - 'null'
          format: int64
        cost_usd_per_month:
          type:
          - number
          - 'null'
          format: double
        active_runs:
          type:
          - integer
          - 'null'
          format: int32
        stored_bytes:
          type:
          - integer
          - 'null'
          format: int64
        tokens_today:
          type:
          - integer
          - 'null'
          format: int64
          description: Null without `tokens_per_day`.
        cost_usd_this_month:
          type:
          - number
          - 'null'
          format: double
          description: Null without `cost_usd_per_month`.
        stored_bytes_now:
          type:
          - integer
          - 'null'
          format: int64
          description: Null without `stored_bytes`.
      example:
        tokens_per_day: 1000000
        cost_usd_per_month: null
        active_runs: null
        tokens_today: 15
        cost_usd_this_month: 0.000045
    ReplayRun:
      type: object
      description: A setting that is left out stays as the original run had it.
      properties:
        model:
          type:
          - string
          - 'null'
          description: '`PROVIDER/NAME`.'
        instructions:
          type:
          - string
          - 'null'
        agent_version:
          type:
          - integer
          - 'null'
          format: int32
          description: Of an agent that the API has made.
        tools:
          oneOf:
          - $ref: '#/components/schemas/ReplayTools'
            description: |-
              By default `recorded`: no tool is called, and a call gets the result of the same call in the original.
              With `live`, every call is really made.
          - type: 'null'
        background:
          type:
          - boolean
          - 'null'
          description: As when starting a run.
        stream:
          type:
          - boolean
          - 'null'
          description: As when starting a run.
        metadata:
          type:
          - object
          - 'null'
          description: The replay's own; the original's is not copied. At most 16 KiB.
          additionalProperties: true
      additionalProperties: false
    ReplayTools:
      type: string
      description: What answers a replay's tool calls.
      enum:
      - recorded
      - live
    ResumeReason:
      type: string
      enum:
      - action
      - recovery
      - handover
    RetryRun:
      type: object
      properties:
        thread_id:
          oneOf:
          - $ref: '#/components/schemas/ThreadId'
            description: Start it on this thread, as a new turn. The old run may then have any status.
          - type: 'null'
        input:
          oneOf:
          - $ref: '#/components/schemas/Input'
            description: 'Only with `thread_id`. Left out: answer that thread as it stands.'
          - type: 'null'
        background:
          type:
          - boolean
          - 'null'
          description: As when starting a run.
        stream:
          type:
          - boolean
          - 'null'
          description: As when starting a run.
      additionalProperties: false
    Role:
      type: string
      enum:
      - system
      - user
      - assistant
      - tool
    Run:
      allOf:
      - $ref: '#/components/schemas/Owned'
      - $ref: '#/components/schemas/RunOutcome'
      - type: object
        required:
        - id
        - thread_id
        - turn
        - status
        - metadata
        - created_at
        properties:
          id:
            $ref: '#/components/schemas/RunId'
          thread_id:
            $ref: '#/components/schemas/ThreadId'
          turn:
            type: integer
            format: int32
            description: The run's number in its thread, from 1.
          agent:
            type:
            - string
            - 'null'
            description: Null for a message that was added by itself.
          agent_version:
            type:
            - integer
            - 'null'
            format: int32
            description: Null for an agent of the server's file.
          model:
            type:
            - string
            - 'null'
          input:
            oneOf:
            - $ref: '#/components/schemas/Input'
            - type: 'null'
          status:
            $ref: '#/components/schemas/RunStatus'
          waiting_for:
            type:
            - array
            - 'null'
            items:
              type: string
            description: What the run needs and no running node has, such as `agent support`. It waits meanwhile.
          parent_run_id:
            oneOf:
            - $ref: '#/components/schemas/RunId'
            - type: 'null'
          schedule_id:
            oneOf:
            - $ref: '#/components/schemas/ScheduleId'
              description: The schedule that started it.
            - type: 'null'
          replay_of:
            oneOf:
            - $ref: '#/components/schemas/RunId'
              description: The run that this one replays.
            - type: 'null'
          retry_of:
            oneOf:
            - $ref: '#/components/schemas/RunId'
              description: The failed or cancelled run that this one starts again.
            - type: 'null'
          trial:
            type: boolean
            description: Its tool calls get given results. Left out unless it is true.
          metadata:
            type: object
            additionalProperties: true
          created_at:
            $ref: '#/components/schemas/Timestamp'
          started_at:
            oneOf:
            - $ref: '#/components/schemas/Timestamp'
            - type: 'null'
          ended_at:
            oneOf:
            - $ref: '#/components/schemas/Timestamp'
            - type: 'null'
      example:
        id: 019b7a4e-52c4-7b12-8e55-0f3a7c91d6e2
        thread_id: 019b7a4e-52c1-7d30-a3f1-6c0e8d2b9a47
        turn: 1
        owner: default
        agent: default
        agent_version: null
        model: openai/gpt-5
        input: Hello
        status: completed
        stop_reason: stop
        output: Hi!
        output_json: null
        pending_actions: []
        usage:
          prompt_tokens: 12
          completion_tokens: 3
          total_tokens: 15
        cost_usd: 0.000045
        error: null
        parent_run_id: null
        schedule_id: null
        metadata: {}
        created_at: 2026-05-01T09:30:00.000Z
        started_at: 2026-05-01T09:30:00.000Z
        ended_at: 2026-05-01T09:30:00.850Z
    RunError:
      type: object
      required:
      - error_type
      - message
      properties:
        error_type:
          $ref: '#/components/schemas/ErrorType'
        message:
          type: string
    RunId:
      type: string
      format: uuid
      description: A run's id, a UUIDv7.
    RunOutcome:
      type: object
      description: What a run has produced so far.
      required:
      - pending_actions
      - usage
      properties:
        stop_reason:
          oneOf:
          - $ref: '#/components/schemas/StopReason'
          - type: 'null'
        output:
          type:
          - string
          - 'null'
          description: The last answer's text.
        output_json:
          description: The answer, parsed and validated, if the run has a `response_schema`.
        files:
          type: array
          items:
            $ref: '#/components/schemas/OutputFile'
          description: The latest version of each file that it has written under `outputs/`. Left out if there are none.
        pending_actions:
          type: array
          items:
            $ref: '#/components/schemas/PendingAction'
          description: The run's own if it is `paused`, and its sub-agents' if it is `running`.
        usage:
          $ref: '#/components/schemas/Usage'
          description: Includes broken calls and the pruner's, but not sub-agents, which are runs of their own.
        cost_usd:
          type:
          - number
          - 'null'
          format: double
        error:
          oneOf:
          - $ref: '#/components/schemas/RunError'
          - type: 'null'
    RunSettings:
      type: object
      description: |-
        Each has the name that it has when a run is started, and is left out unless the request had it. That goes for
        `tool_choice`, `top_p` and the other settings of a model call too.
      properties:
        context:
          type:
          - object
          - 'null'
          additionalProperties: true
        model:
          type:
          - string
          - 'null'
        instructions:
          type:
          - string
          - 'null'
        additional_instructions:
          type:
          - string
          - 'null'
        tools:
          type:
          - array
          - 'null'
          items:
            type: string
        client_tools:
          type: array
          items:
            $ref: '#/components/schemas/ToolSpec'
        response_schema:
          type:
          - object
          - 'null'
          additionalProperties: true
        temperature:
          type:
          - number
          - 'null'
          format: double
        max_tokens:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
        max_iterations:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
        reasoning:
          oneOf:
          - $ref: '#/components/schemas/Effort'
          - type: 'null'
    RunStatus:
      type: string
      enum:
      - queued
      - running
      - paused
      - completed
      - failed
      - cancelled
    Schedule:
      allOf:
      - $ref: '#/components/schemas/Owned'
      - type: object
        required:
        - id
        - run
        - by_end_user
        - metadata
        - paused
        - firings
        - created_at
        - updated_at
        properties:
          id:
            $ref: '#/components/schemas/ScheduleId'
          cron:
            type:
            - string
            - 'null'
            description: Null for a single time.
          timezone:
            type:
            - string
            - 'null'
          at:
            oneOf:
            - $ref: '#/components/schemas/Timestamp'
            - type: 'null'
          thread_id:
            oneOf:
            - $ref: '#/components/schemas/ThreadId'
              description: Null if each firing gets a new thread.
            - type: 'null'
          run:
            $ref: '#/components/schemas/CreateRun'
          by_end_user:
            type: boolean
            description: Whether its runs have an end user's rights, and not a key's.
          context:
            type:
            - object
            - 'null'
            description: The trusted context of its runs.
            additionalProperties: true
          metadata:
            type: object
            additionalProperties: true
          paused:
            type: boolean
          paused_reason:
            type:
            - string
            - 'null'
            description: Why the server or the backend has paused it. Left out if its owner has.
          next_run_at:
            oneOf:
            - $ref: '#/components/schemas/Timestamp'
              description: Null while it is paused, and once a single time has fired.
            - type: 'null'
          last_outcome:
            oneOf:
            - $ref: '#/components/schemas/FiringOutcome'
              description: Null until it first fires.
            - type: 'null'
          firings:
            $ref: '#/components/schemas/FiringCounts'
          created_at:
            $ref: '#/components/schemas/Timestamp'
          updated_at:
            $ref: '#/components/schemas/Timestamp'
      example:
        id: 019b7a4e-52ca-7b84-a2f1-6c7d05e38a19
        owner: default
        cron: 0 9 * * MON
        timezone: UTC
        at: null
        thread_id: null
        run:
          input: Plan my week
        by_end_user: false
        context: null
        metadata: {}
        paused: true
        next_run_at: null
        last_outcome: null
        firings:
          started: 0
          skipped: 0
          failed: 0
        created_at: 2026-05-01T09:30:00.000Z
        updated_at: 2026-05-01T09:30:00.000Z
    ScheduleId:
      type: string
      format: uuid
      description: A schedule's id, a UUIDv7.
    SchedulePreview:
      type: object
      required:
      - times
      properties:
        times:
          type: array
          items:
            $ref: '#/components/schemas/Timestamp'
          description: The next five, earliest first.
    SearchResult:
      type: object
      required:
      - file_id
      - filename
      - score
      - attributes
      - content
      properties:
        file_id:
          $ref: '#/components/schemas/FileId'
        filename:
          type: string
        score:
          type: number
          format: double
          description: From 0 to 1.
        attributes:
          type: object
          additionalProperties: true
        content:
          type: array
          items:
            $ref: '#/components/schemas/PageText'
          description: One passage.
    SearchResults:
      type: object
      required:
      - object
      - search_query
      - data
      - has_more
      properties:
        object:
          type: string
        search_query:
          type: array
          items:
            type: string
        data:
          type: array
          items:
            $ref: '#/components/schemas/SearchResult'
        warning:
          type:
          - string
          - 'null'
          description: Why the search was by words alone, although the server has an `embedding_model`. Otherwise left out.
        has_more:
          type: boolean
          description: Always false.
        next_page:
          type:
          - string
          - 'null'
      example:
        object: vector_store.search_results.page
        search_query:
        - hello
        data:
        - file_id: 019b7a4e-52c9-7a05-9c27-d84b16f0e3a8
          filename: hello.txt
          score: 0.4
          attributes:
            year: 2026
          content:
          - type: text
            text: Hello
        has_more: false
    SearchVectorStore:
      type: object
      required:
      - query
      properties:
        query:
          oneOf:
          - type: string
          - type: array
            items:
              type: string
          description: Several are searched as one.
        filters:
          type:
          - object
          - 'null'
          description: |-
            A comparison such as `{"type": "eq", "key": "year", "value": 2026}`, by `eq`, `ne`, `gt`, `gte`, `lt`, `lte`, `in`
            or `nin`. `and` and `or` take a list of `filters`.
          additionalProperties: true
        max_num_results:
          type:
          - integer
          - 'null'
          default: 10
          maximum: 50
          minimum: 1
        ranking_options:
          oneOf:
          - type: object
            description: There is one way of ranking, so `ranker` is not read.
            properties:
              score_threshold:
                type:
                - number
                - 'null'
                format: double
                description: Passages with a lower `score` are left out.
                maximum: 1
                minimum: 0
              hybrid_search:
                oneOf:
                - type: object
                  description: What each ranking counts for, if the server has an `embedding_model`. By default they are equal.
                  required:
                  - text_weight
                  - embedding_weight
                  properties:
                    text_weight:
                      type: number
                      format: double
                    embedding_weight:
                      type: number
                      format: double
                - type: 'null'
          - type: 'null'
        rewrite_query:
          type:
          - boolean
          - 'null'
          description: Accepted, but a query is searched as it is, which `search_query` shows.
      additionalProperties: false
    SignIn:
      type: object
      required:
      - url
      properties:
        url:
          type: string
          description: The service's consent, for the user's browser. It lasts for 10 minutes.
    Skill:
      type: object
      required:
      - id
      - object
      - name
      - description
      - default_version
      - latest_version
      - created_at
      properties:
        id:
          $ref: '#/components/schemas/SkillId'
        object:
          type: string
        name:
          type: string
          description: What an agent's `skills` calls it.
        description:
          type: string
          description: Of the default version.
        default_version:
          type: string
          description: The one that new runs get.
        latest_version:
          type: string
        created_at:
          type: integer
          format: int64
          description: In seconds since 1970.
      example:
        id: 019b7a4e-52ca-7b18-8f40-2e5d7c9a1b63
        object: skill
        name: example
        description: Greets a user by name.
        default_version: '1'
        latest_version: '1'
        created_at: 1777627800
    SkillFiles:
      type: object
      required:
      - files
      properties:
        files:
          type: string
          format: binary
          description: One zip, or a part for each file, whose `filename` is its path.
        default:
          type:
          - boolean
          - 'null'
          description: Makes a further version the one that new runs get.
    SkillId:
      type: string
      format: uuid
      description: A skill's id, a UUIDv7.
    SkillVersion:
      type: object
      required:
      - id
      - object
      - skill_id
      - version
      - name
      - description
      - created_at
      properties:
        id:
          $ref: '#/components/schemas/SkillVersionId'
        object:
          type: string
        skill_id:
          $ref: '#/components/schemas/SkillId'
        version:
          type: string
        name:
          type: string
        description:
          type: string
        created_at:
          type: integer
          format: int64
          description: In seconds since 1970.
      example:
        id: 019b7a4e-52cb-7c29-b051-3f6e8d0b2c74
        object: skill.version
        skill_id: 019b7a4e-52ca-7b18-8f40-2e5d7c9a1b63
        version: '1'
        name: example
        description: Greets a user by name.
        created_at: 1777627800
    SkillVersionId:
      type: string
      format: uuid
      description: The id of one version of a skill.
    StopReason:
      type: string
      description: Why a model call or a run ended. `error`, `iteration_limit`, `budget`, `expired` and `held` are for runs only.
      enum:
      - stop
      - tool_calls
      - length
      - refusal
      - content_filter
      - cancelled
      - pause
      - error
      - iteration_limit
      - budget
      - expired
      - held
    StopSequences:
      type: array
      items:
        type: string
      description: The model stops before it writes one of these. A single one may be sent as a string.
    StoreId:
      type: string
      format: uuid
      description: A vector store's id, a UUIDv7.
    Suspension:
      oneOf:
      - type: object
        description: The run's owner must connect an account.
        required:
        - credential
        - type
        properties:
          credential:
            type: string
          scope:
            type:
            - string
            - 'null'
            description: What the tool has found the owner's token to lack.
          type:
            type: string
            enum:
            - authorization
      - type: object
        description: An MCP server has answered `input_required`.
        required:
        - questions
        - type
        properties:
          questions:
            type: array
            items:
              $ref: '#/components/schemas/Question'
          request_state:
            type:
            - string
            - 'null'
            description: The server's own, which it gets back with the answers.
          type:
            type: string
            enum:
            - elicitation
    Tenant:
      type: object
      description: A company. Its users, agents, keys and quota belong together.
      required:
      - name
      - tools
      - agents
      - skills
      - created_at
      properties:
        name:
          type: string
        models:
          type:
          - array
          - 'null'
          items:
            type: string
          description: Null for the model of the file's agent `default`.
        tools:
          type: array
          items:
            type: string
        agents:
          type: array
          items:
            type: string
        skills:
          type: array
          items:
            type: string
        created_at:
          $ref: '#/components/schemas/Timestamp'
    TenantCredential:
      type: object
      description: What is known of a tenant's key for a provider. The key itself cannot be read back.
      required:
      - name
      - updated_at
      properties:
        name:
          type: string
        updated_at:
          $ref: '#/components/schemas/Timestamp'
    Thread:
      allOf:
      - $ref: '#/components/schemas/Owned'
      - type: object
        required:
        - id
        - metadata
        - held
        - resume_cursor
        - created_at
        - updated_at
        properties:
          id:
            $ref: '#/components/schemas/ThreadId'
          title:
            type:
            - string
            - 'null'
          preview:
            type:
            - string
            - 'null'
            description: The first 200 characters of its first message's text.
          external_id:
            type:
            - string
            - 'null'
            description: The caller's own name for the thread, unique per owner.
          metadata:
            type: object
            additionalProperties: true
          parent_thread_id:
            oneOf:
            - $ref: '#/components/schemas/ThreadId'
              description: Set on a sub-agent's thread, which is left out of the list.
            - type: 'null'
          by_end_user:
            type: boolean
            description: An end user has chosen its `external_id` and its first messages. Left out unless it is true.
          held:
            type: boolean
            description: 'It has been handed to a person: its messages are stored and sent to webhooks, and start no model call.'
          trial:
            type: boolean
            description: It was made for a trial run. Left out unless it is true.
          resume_cursor:
            type: string
            description: |-
              The start of the first unfinished turn, or of the next one. Show the messages of earlier turns,
              and follow the thread's stream from here.
            example: 3:0
          created_at:
            $ref: '#/components/schemas/Timestamp'
          updated_at:
            $ref: '#/components/schemas/Timestamp'
            description: When the thread was last changed or given a turn.
      example:
        id: 019b7a4e-52c1-7d30-a3f1-6c0e8d2b9a47
        owner: default
        title: Trip
        preview: Hello
        external_id: null
        metadata: {}
        parent_thread_id: null
        held: false
        resume_cursor: 2:0
        created_at: 2026-05-01T09:30:00.000Z
        updated_at: 2026-05-01T09:30:00.000Z
    ThreadId:
      type: string
      format: uuid
      description: A thread's id, a UUIDv7.
    Ticket:
      type: object
      required:
      - ticket
      - expires_at
      properties:
        ticket:
          type: string
          description: Safe in a URL as it is. It is shown only this once.
        expires_at:
          $ref: '#/components/schemas/Timestamp'
    Timestamp:
      type: string
      format: date-time
      description: RFC 3339 in UTC, always with three decimals.
    Tokens:
      type: object
      description: The short form of a call's usage.
      properties:
        prompt_tokens:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
        completion_tokens:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
        total_tokens:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
    ToolCall:
      type: object
      required:
      - id
      - name
      - arguments
      properties:
        id:
          type: string
          description: Unique within the thread.
        name:
          type: string
        arguments:
          type: object
          additionalProperties: true
        raw_arguments:
          type:
          - string
          - 'null'
          description: The model's text where it was not a whole JSON object. `arguments` is then empty, and the call never runs.
    ToolChoice:
      oneOf:
      - type: string
      - type: object
        required:
        - name
        properties:
          name:
            type: string
      description: '`auto`, `none`, `required`, or the tool to call. A forced call holds for the run''s first model call only.'
    ToolErrorCode:
      type: string
      enum:
      - failed
      - timeout
      - invalid_arguments
      - unknown_tool
      - denied
      - expired
      - cancelled
      - outcome_unknown
      - credential_required
      - not_recorded
      - blocked
    ToolSpec:
      type: object
      description: A tool as the model is told of it.
      required:
      - name
      properties:
        name:
          type: string
          pattern: ^[a-zA-Z0-9_-]{1,64}$
        description:
          type: string
        parameters:
          type: object
          description: A JSON Schema for the arguments.
          additionalProperties: true
      additionalProperties: false
    UpdateChat:
      type: object
      properties:
        title:
          type:
          - string
          - 'null'
          description: Null clears it.
      additionalProperties: false
    UpdateRun:
      type: object
      description: A field that is left out stays as it is, and null clears it.
      properties:
        metadata:
          type:
          - object
          - 'null'
          description: Replaces the whole object, of at most 16 KiB. A chat's run keeps its `chat_id`.
          additionalProperties: true
      additionalProperties: false
    UpdateSchedule:
      type: object
      description: A field that is left out stays as it is.
      properties:
        cron:
          type:
          - string
          - 'null'
          description: Replaces `at` too.
        timezone:
          type:
          - string
          - 'null'
        at:
          oneOf:
          - $ref: '#/components/schemas/Timestamp'
            description: Replaces `cron` too. A new time makes a schedule that has fired fire again.
          - type: 'null'
        run:
          oneOf:
          - $ref: '#/components/schemas/CreateRun'
            description: Replaces the whole run, and gives it the caller's context and rights. An end user's schedule keeps theirs.
          - type: 'null'
        thread_id:
          oneOf:
          - $ref: '#/components/schemas/ThreadId'
            description: Null gives each firing a new thread.
          - type: 'null'
        paused:
          type:
          - boolean
          - 'null'
          description: The times of `cron` that pass during a pause do not fire. A single time fires on resuming.
        metadata:
          type:
          - object
          - 'null'
          additionalProperties: true
      additionalProperties: false
    UpdateSkill:
      type: object
      required:
      - default_version
      properties:
        default_version:
          $ref: '#/components/schemas/VersionNumber'
      additionalProperties: false
    UpdateThread:
      type: object
      description: A field that is left out stays as it is, and null clears it.
      properties:
        title:
          type:
          - string
          - 'null'
        metadata:
          type:
          - object
          - 'null'
          description: Replaces the whole object. A chat's thread keeps its `chat_id`.
          additionalProperties: true
        held:
          type:
          - boolean
          - 'null'
          description: For admins. While it is true, the user's messages are stored and sent to webhooks, and start no model call.
      additionalProperties: false
    UpdateVectorStore:
      type: object
      description: A field that is left out stays as it is, and null clears it.
      properties:
        name:
          type:
          - string
          - 'null'
        metadata:
          type:
          - object
          - 'null'
          additionalProperties: true
        expires_after:
          oneOf:
          - $ref: '#/components/schemas/ExpiresAfter'
          - type: 'null'
      additionalProperties: false
    UpdateVectorStoreFile:
      type: object
      required:
      - attributes
      properties:
        attributes:
          type:
          - object
          - 'null'
          additionalProperties: true
      additionalProperties: false
    UploadFile:
      type: object
      required:
      - file
      properties:
        file:
          type: string
          format: binary
          description: Text is UTF-8, unless it has a BOM or its part's Content-Type has a `charset`.
    Usage:
      type: object
      description: The tokens of one model call, or of a whole run.
      properties:
        prompt_tokens:
          type:
          - integer
          - 'null'
          format: int64
          description: Includes cached tokens.
          minimum: 0
        completion_tokens:
          type:
          - integer
          - 'null'
          format: int64
          description: Includes reasoning.
          minimum: 0
        total_tokens:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
        reasoning_tokens:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
        cache_read_tokens:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
        cache_write_tokens:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
        cost_usd:
          type:
          - number
          - 'null'
          format: double
          description: The provider's own figure, else computed from the model's `price`.
        estimated:
          type: boolean
          description: |-
            Some of the figures are Runwire's estimate, because the provider gave none or the call was cut off. Left out
            unless it is true.
    UsageRow:
      type: object
      description: A sum of `usage` events. It has only those of `tenant`, `owner`, `agent`, `model` and `day` that it is grouped by.
      required:
      - calls
      - estimated_calls
      - prompt_tokens
      - completion_tokens
      - total_tokens
      - reasoning_tokens
      - cache_read_tokens
      - cache_write_tokens
      properties:
        tenant:
          type:
          - string
          - 'null'
          description: Also in a row of an owner. Left out for those who have no tenant.
        owner:
          oneOf:
          - $ref: '#/components/schemas/Owner'
          - type: 'null'
        agent:
          type:
          - string
          - 'null'
        model:
          type:
          - string
          - 'null'
        day:
          type:
          - string
          - 'null'
          format: date
        calls:
          type: integer
          format: int64
          description: Model calls.
        estimated_calls:
          type: integer
          format: int64
          description: Those of them whose figures are estimated.
        prompt_tokens:
          type: integer
          format: int64
        completion_tokens:
          type: integer
          format: int64
        total_tokens:
          type: integer
          format: int64
        reasoning_tokens:
          type: integer
          format: int64
        cache_read_tokens:
          type: integer
          format: int64
        cache_write_tokens:
          type: integer
          format: int64
        cost_usd:
          type:
          - number
          - 'null'
          format: double
          description: Of the calls whose cost is known; null if there are none.
    VectorStore:
      allOf:
      - $ref: '#/components/schemas/Owned'
        description: '`owner` is empty if the store is its tenant''s.'
      - type: object
        required:
        - id
        - object
        - name
        - status
        - file_counts
        - usage_bytes
        - metadata
        - created_at
        - last_active_at
        properties:
          id:
            $ref: '#/components/schemas/StoreId'
          object:
            type: string
          name:
            type: string
          description:
            type:
            - string
            - 'null'
          status:
            type: string
            description: '`in_progress` while a file is being indexed, else `completed` or `expired`.'
          file_counts:
            $ref: '#/components/schemas/FileCounts'
          usage_bytes:
            type: integer
            format: int64
            description: What its index adds to `stored_bytes`.
          metadata:
            type: object
            additionalProperties: true
          created_at:
            type: integer
            format: int64
            description: In seconds since 1970, as are the other times.
          last_active_at:
            type: integer
            format: int64
          expires_after:
            oneOf:
            - $ref: '#/components/schemas/ExpiresAfter'
            - type: 'null'
          expires_at:
            type:
            - integer
            - 'null'
            format: int64
      example:
        id: 019b7a4e-52cc-7d3a-8162-4a7f9e1c3d85
        object: vector_store
        owner: default
        name: handbook
        status: completed
        file_counts:
          in_progress: 0
          completed: 1
          failed: 0
          cancelled: 0
          total: 1
        usage_bytes: 140
        metadata: {}
        created_at: 1777627800
        last_active_at: 1777627800
    VectorStoreFile:
      type: object
      required:
      - id
      - object
      - vector_store_id
      - filename
      - status
      - last_error
      - attributes
      - chunking_strategy
      - usage_bytes
      - created_at
      properties:
        id:
          $ref: '#/components/schemas/FileId'
        object:
          type: string
        vector_store_id:
          $ref: '#/components/schemas/StoreId'
        filename:
          type: string
        status:
          $ref: '#/components/schemas/FileStatus'
        last_error:
          oneOf:
          - $ref: '#/components/schemas/FileError'
          - type: 'null'
        attributes:
          type: object
          additionalProperties: true
        chunking_strategy:
          $ref: '#/components/schemas/ChunkingStrategy'
        usage_bytes:
          type: integer
          format: int64
        created_at:
          type: integer
          format: int64
          description: In seconds since 1970.
      example:
        id: 019b7a4e-52c9-7a05-9c27-d84b16f0e3a8
        object: vector_store.file
        vector_store_id: 019b7a4e-52cc-7d3a-8162-4a7f9e1c3d85
        filename: hello.txt
        status: completed
        last_error: null
        attributes:
          year: 2026
        chunking_strategy:
          type: static
          static:
            max_chunk_size_tokens: 400
            chunk_overlap_tokens: 50
        usage_bytes: 140
        created_at: 1777627800
    VectorStoreFileContent:
      type: object
      required:
      - object
      - file_id
      - filename
      - attributes
      - data
      - has_more
      properties:
        object:
          type: string
        file_id:
          $ref: '#/components/schemas/FileId'
        filename:
          type: string
        attributes:
          type: object
          additionalProperties: true
        data:
          type: array
          items:
            $ref: '#/components/schemas/PageText'
        has_more:
          type: boolean
          description: Always false.
        next_page:
          type:
          - string
          - 'null'
      example:
        object: vector_store.file_content.page
        file_id: 019b7a4e-52c9-7a05-9c27-d84b16f0e3a8
        filename: hello.txt
        attributes:
          year: 2026
        data:
        - type: text
          text: Hello
        has_more: false
    VersionNumber:
      oneOf:
      - type: string
      - type: integer
        format: int32
      description: A version's number, which may be in a string.
    WorkspaceEntry:
      type: object
      required:
      - path
      - type
      - size
      properties:
        path:
          type: string
        type:
          type: string
          description: '`file`, `link`, or `folder` for one that is empty.'
        size:
          type: integer
          format: int64
          description: In bytes.
        target:
          type:
          - string
          - 'null'
          description: Of a link.
      example:
        path: notes/hello.txt
        type: file
        size: 6
    TextPart:
      type: object
      required:
      - text
      - type
      properties:
        text:
          type: string
        state:
          oneOf:
          - $ref: '#/components/schemas/ProviderState'
          - type: 'null'
        type:
          type: string
          enum:
          - text
    ImagePart:
      type: object
      description: 'An image or a file: exactly one of `data`, `url` and `file_id`.'
      properties:
        media_type:
          type:
          - string
          - 'null'
          description: Required with `data`.
        data:
          type:
          - string
          - 'null'
          description: Base64.
        url:
          type:
          - string
          - 'null'
          description: Passed to the provider, never fetched by this server.
        filename:
          type:
          - string
          - 'null'
        file_id:
          oneOf:
          - $ref: '#/components/schemas/FileId'
            description: From `POST /v1/files`.
          - type: 'null'
        type:
          type: string
          enum:
          - image
      additionalProperties: false
      required:
      - type
    FilePart:
      type: object
      description: 'An image or a file: exactly one of `data`, `url` and `file_id`.'
      properties:
        media_type:
          type:
          - string
          - 'null'
          description: Required with `data`.
        data:
          type:
          - string
          - 'null'
          description: Base64.
        url:
          type:
          - string
          - 'null'
          description: Passed to the provider, never fetched by this server.
        filename:
          type:
          - string
          - 'null'
        file_id:
          oneOf:
          - $ref: '#/components/schemas/FileId'
            description: From `POST /v1/files`.
          - type: 'null'
        type:
          type: string
          enum:
          - file
      additionalProperties: false
      required:
      - type
    ReasoningPart:
      type: object
      description: '`text` is for display; a provider gets it back only if it demands it.'
      required:
      - text
      - type
      properties:
        text:
          type: string
        state:
          oneOf:
          - $ref: '#/components/schemas/ProviderState'
          - type: 'null'
        type:
          type: string
          enum:
          - reasoning
    ToolCallPart:
      type: object
      required:
      - id
      - name
      - arguments
      - type
      properties:
        id:
          type: string
          description: Unique within the thread.
        name:
          type: string
        arguments:
          type: object
          additionalProperties: true
        raw_arguments:
          type:
          - string
          - 'null'
          description: The model's text where it was not a whole JSON object. `arguments` is then empty, and the call never runs.
        state:
          oneOf:
          - $ref: '#/components/schemas/ProviderState'
          - type: 'null'
        type:
          type: string
          enum:
          - tool_call
    BuiltinToolPart:
      type: object
      description: A tool that the provider ran itself.
      required:
      - tool
      - result
      - type
      properties:
        tool:
          type: string
        result: {}
        state:
          oneOf:
          - $ref: '#/components/schemas/ProviderState'
          - type: 'null'
        type:
          type: string
          enum:
          - builtin_tool
    TextInputPart:
      type: object
      required:
      - text
      - type
      properties:
        text:
          type: string
        type:
          type: string
          enum:
          - text
    ImageInputPart:
      type: object
      description: 'An image or a file: exactly one of `data`, `url` and `file_id`.'
      properties:
        media_type:
          type:
          - string
          - 'null'
          description: Required with `data`.
        data:
          type:
          - string
          - 'null'
          description: Base64.
        url:
          type:
          - string
          - 'null'
          description: Passed to the provider, never fetched by this server.
        filename:
          type:
          - string
          - 'null'
        file_id:
          oneOf:
          - $ref: '#/components/schemas/FileId'
            description: From `POST /v1/files`.
          - type: 'null'
        type:
          type: string
          enum:
          - image
      additionalProperties: false
      required:
      - type
    FileInputPart:
      type: object
      description: 'An image or a file: exactly one of `data`, `url` and `file_id`.'
      properties:
        media_type:
          type:
          - string
          - 'null'
          description: Required with `data`.
        data:
          type:
          - string
          - 'null'
          description: Base64.
        url:
          type:
          - string
          - 'null'
          description: Passed to the provider, never fetched by this server.
        filename:
          type:
          - string
          - 'null'
        file_id:
          oneOf:
          - $ref: '#/components/schemas/FileId'
            description: From `POST /v1/files`.
          - type: 'null'
        type:
          type: string
          enum:
          - file
      additionalProperties: false
      required:
      - type
    ExecutionQueuedEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - kind
        properties:
          behind_run_id:
            oneOf:
            - $ref: '#/components/schemas/RunId'
            - type: 'null'
          kind:
            type: string
            enum:
            - execution_queued
      description: 'The run must wait: for an earlier run, or for capacity if `behind_run_id` is null.'
    ExecutionStartEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - thread_id
        - pruner_on
        - kind
        properties:
          thread_id:
            $ref: '#/components/schemas/ThreadId'
          agent:
            type:
            - string
            - 'null'
          provider:
            type:
            - string
            - 'null'
          model:
            type:
            - string
            - 'null'
          pruner_on:
            type: boolean
          kind:
            type: string
            enum:
            - execution_start
      description: |-
        The run begins. `provider` and `model` are null for a remote agent, and `agent` too for a message that was
        added by itself.
    MessageCreatedEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - message
        - kind
        properties:
          message:
            $ref: '#/components/schemas/Message'
          kind:
            type: string
            enum:
            - message_created
      description: A message joined the thread.
    IterationStartEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - iteration_number
        - max_iterations
        - kind
        properties:
          iteration_number:
            type: integer
            format: int32
            minimum: 0
          max_iterations:
            type: integer
            format: int32
            minimum: 0
          kind:
            type: string
            enum:
            - iteration_start
      description: One round of asking the model and running its calls begins.
    PruneStartEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - before
        - kind
        properties:
          before:
            type: integer
            format: int64
            minimum: 0
          curator:
            type:
            - string
            - 'null'
            description: The model that is asked what to park.
          estimated_tokens:
            type:
            - integer
            - 'null'
            format: int64
            description: Of the question to that model.
            minimum: 0
          kind:
            type: string
            enum:
            - prune_start
      description: The context, estimated at `before` tokens, is being pruned.
    SummaryRequestEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - model
        - kind
        properties:
          model:
            type: string
          estimated_tokens:
            type:
            - integer
            - 'null'
            format: int64
            description: Of the question to that model.
            minimum: 0
          kind:
            type: string
            enum:
            - summary_request
      description: A model is asked to summarise what is about to be parked, or the next part of it.
    PruneEndEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - before
        - after
        - parked
        - rejected
        - method
        - kind
        properties:
          before:
            type: integer
            format: int64
            minimum: 0
          after:
            type: integer
            format: int64
            minimum: 0
          parked:
            type: array
            items:
              $ref: '#/components/schemas/BlockId'
          rejected:
            type: array
            items:
              type: string
          method:
            $ref: '#/components/schemas/PruneMethod'
          summary:
            type:
            - string
            - 'null'
            description: What all parked messages have established. It replaces the previous one, which stays if this is left out.
          kind:
            type: string
            enum:
            - prune_end
      description: |-
        `parked` blocks are now hidden from the model. `rejected` ones were named by the curator, but are
        protected or unknown.
    LlmRequestEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - model
        - message_count
        - attempt
        - kind
        properties:
          model:
            type: string
          message_count:
            type: integer
            minimum: 0
          temperature:
            type:
            - number
            - 'null'
            format: double
          attempt:
            type: integer
            format: int32
            minimum: 0
          estimated_tokens:
            type:
            - integer
            - 'null'
            format: int64
            description: Of the prompt. It is metered if the provider gives no figure.
            minimum: 0
          kind:
            type: string
            enum:
            - llm_request
      description: A model call begins. `attempt` counts from 1.
    LlmStreamChunkEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - content_chunk
        - kind
        properties:
          content_chunk:
            type: string
          kind:
            type: string
            enum:
            - llm_stream_chunk
      description: A piece of the answer.
    LlmThinkingChunkEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - thinking_chunk
        - kind
        properties:
          thinking_chunk:
            type: string
          kind:
            type: string
            enum:
            - llm_thinking_chunk
      description: A piece of the model's reasoning, for display only.
    ReasoningStateEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - provider
        - state
        - kind
        properties:
          provider:
            type: string
          state: {}
          kind:
            type: string
            enum:
            - reasoning_state
      description: Opaque state, which the server stores and replays.
    ToolCallDeltaEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - tool_call_id
        - tool_name
        - arguments_fragment
        - kind
        properties:
          tool_call_id:
            type: string
          tool_name:
            type: string
          arguments_fragment:
            type: string
          kind:
            type: string
            enum:
            - tool_call_delta
      description: The next piece of a call's arguments. `tool_name` may still be partial.
    BuiltinToolResultEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - tool
        - result
        - kind
        properties:
          tool:
            type: string
          result: {}
          kind:
            type: string
            enum:
            - builtin_tool_result
      description: The provider ran a tool of its own.
    UsageEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        properties:
          prompt_tokens:
            type:
            - integer
            - 'null'
            format: int64
            description: Includes cached tokens.
            minimum: 0
          completion_tokens:
            type:
            - integer
            - 'null'
            format: int64
            description: Includes reasoning.
            minimum: 0
          total_tokens:
            type:
            - integer
            - 'null'
            format: int64
            minimum: 0
          reasoning_tokens:
            type:
            - integer
            - 'null'
            format: int64
            minimum: 0
          cache_read_tokens:
            type:
            - integer
            - 'null'
            format: int64
            minimum: 0
          cache_write_tokens:
            type:
            - integer
            - 'null'
            format: int64
            minimum: 0
          cost_usd:
            type:
            - number
            - 'null'
            format: double
            description: The provider's own figure, else computed from the model's `price`.
          estimated:
            type: boolean
            description: |-
              Some of the figures are Runwire's estimate, because the provider gave none or the call was cut off. Left out
              unless it is true.
          model:
            type: string
          purpose:
            $ref: '#/components/schemas/Purpose'
          kind:
            type: string
            enum:
            - usage
        required:
        - model
        - purpose
        - kind
      description: What one model call used.
    LlmResponseEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - content
        - tool_calls
        - tokens
        - latency_ms
        - stop_reason
        - kind
        properties:
          content:
            type: string
          tool_calls:
            type: array
            items:
              $ref: '#/components/schemas/ToolCall'
          tokens:
            $ref: '#/components/schemas/Tokens'
          latency_ms:
            type: integer
            format: int64
            minimum: 0
          stop_reason:
            $ref: '#/components/schemas/StopReason'
          kind:
            type: string
            enum:
            - llm_response
      description: The model call ended with this answer.
    LlmRetryEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - attempt
        - delay_ms
        - reason
        - model
        - kind
        properties:
          attempt:
            type: integer
            format: int32
            minimum: 0
          delay_ms:
            type: integer
            format: int64
            minimum: 0
          reason:
            type: string
          model:
            type: string
          kind:
            type: string
            enum:
            - llm_retry
      description: Attempt number `attempt` broke, and its deltas are withdrawn. `model` is tried next.
    ToolSelectedEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - tool_call_id
        - tool_name
        - arguments
        - kind
        properties:
          tool_call_id:
            type: string
          tool_name:
            type: string
          arguments:
            type: object
            additionalProperties: true
          raw_arguments:
            type:
            - string
            - 'null'
            description: The model's text, if it did not parse.
          kind:
            type: string
            enum:
            - tool_selected
      description: The model asked for a call.
    ToolExecutingEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - tool_call_id
        - tool_name
        - kind
        properties:
          tool_call_id:
            type: string
          tool_name:
            type: string
          child_run_id:
            oneOf:
            - $ref: '#/components/schemas/RunId'
              description: The run of a sub-agent.
            - type: 'null'
          kind:
            type: string
            enum:
            - tool_executing
      description: The tool is about to be called.
    ToolDeferredEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - tool_call_id
        - tool_name
        - expires_at
        - kind
        properties:
          tool_call_id:
            type: string
          tool_name:
            type: string
          expires_at:
            $ref: '#/components/schemas/Timestamp'
          kind:
            type: string
            enum:
            - tool_deferred
      description: The call goes on without a request, and its tool has until `expires_at` to post the result.
    ToolSuspendedEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - tool_call_id
        - tool_name
        - cause
        - kind
        properties:
          tool_call_id:
            type: string
          tool_name:
            type: string
          cause:
            $ref: '#/components/schemas/Suspension'
          kind:
            type: string
            enum:
            - tool_suspended
      description: The call has come back without a result. It is made again after a pause that gets what it needs.
    ToolProgressEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - tool_call_id
        - progress
        - kind
        properties:
          tool_call_id:
            type: string
          progress:
            type: number
            format: double
          total:
            type:
            - number
            - 'null'
            format: double
          message:
            type:
            - string
            - 'null'
          kind:
            type: string
            enum:
            - tool_progress
      description: A running tool reports how far it is.
    ToolResultEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - tool_call_id
        - tool_name
        - result
        - duration_ms
        - block_id
        - kind
        properties:
          tool_call_id:
            type: string
          tool_name:
            type: string
          result:
            type: string
          duration_ms:
            type: integer
            format: int64
            minimum: 0
          block_id:
            $ref: '#/components/schemas/BlockId'
          kind:
            type: string
            enum:
            - tool_result
      description: The call succeeded.
    ToolErrorEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - tool_call_id
        - tool_name
        - error
        - code
        - block_id
        - kind
        properties:
          tool_call_id:
            type: string
          tool_name:
            type: string
          error:
            type: string
          code:
            $ref: '#/components/schemas/ToolErrorCode'
          block_id:
            $ref: '#/components/schemas/BlockId'
          kind:
            type: string
            enum:
            - tool_error
      description: The call did not succeed. The model is told, and the run goes on.
    FileCreatedEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - tool_call_id
        - file
        - kind
        properties:
          tool_call_id:
            type: string
          file:
            $ref: '#/components/schemas/OutputFile'
          kind:
            type: string
            enum:
            - file_created
      description: The call that has just ended has written a file under `outputs/`.
    HookResultEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - hook
        - point
        - action
        - kind
        properties:
          hook:
            type: string
          point:
            $ref: '#/components/schemas/HookPoint'
          action:
            $ref: '#/components/schemas/HookAction'
          tool_call_id:
            type:
            - string
            - 'null'
            description: The call whose arguments or result were checked.
          reason:
            type:
            - string
            - 'null'
            description: In the hook's own words.
          error:
            type:
            - string
            - 'null'
            description: Why the hook gave no verdict. `action` is then its `on_error`.
          approver:
            oneOf:
            - $ref: '#/components/schemas/Approver'
              description: 'With `ask`: whose approval the call waits for. Left out if the owner''s will do.'
            - type: 'null'
          kind:
            type: string
            enum:
            - hook_result
      description: A hook has given its verdict, or has failed to.
    RemoteStartEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - kind
        properties:
          estimated_tokens:
            type:
            - integer
            - 'null'
            format: int64
            description: Of the messages. It is metered if the agent gives no figure.
            minimum: 0
          kind:
            type: string
            enum:
            - remote_start
      description: A request to a remote agent begins.
    RemoteEndEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - kind
        properties:
          kind:
            type: string
            enum:
            - remote_end
      description: The remote agent has finished that request.
    StateSnapshotEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - state
        - kind
        properties:
          state: {}
          kind:
            type: string
            enum:
            - state_snapshot
      description: A remote agent's whole state.
    StateDeltaEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - patch
        - kind
        properties:
          patch:
            type: array
            items: {}
          kind:
            type: string
            enum:
            - state_delta
      description: A JSON Patch to that state.
    CustomEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - name
        - value
        - kind
        properties:
          name:
            type: string
          value: {}
          kind:
            type: string
            enum:
            - custom
      description: An event of a remote agent's own.
    ExecutionPausedEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - pending_actions
        - kind
        properties:
          pending_actions:
            type: array
            items:
              $ref: '#/components/schemas/PendingAction'
          kind:
            type: string
            enum:
            - execution_paused
      description: The run waits for answers to its pending actions.
    ExecutionResumedEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - reason
        - actions
        - kind
        properties:
          reason:
            $ref: '#/components/schemas/ResumeReason'
          actions:
            type: array
            items:
              $ref: '#/components/schemas/Action'
          kind:
            type: string
            enum:
            - execution_resumed
      description: The run goes on after a pause, a crash or a deploy. `actions` is empty unless a pause was answered.
    ExecutionSteeredEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - kind
        properties:
          kind:
            type: string
            enum:
            - execution_steered
      description: 'The message that follows was sent with `"on_busy": "steer"`.'
    SubagentPausedEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - pending_actions
        - kind
        properties:
          pending_actions:
            type: array
            items:
              $ref: '#/components/schemas/PendingAction'
          kind:
            type: string
            enum:
            - subagent_paused
      description: All that this run's sub-agents, and theirs, wait for now. Empty once none is paused.
    InfoEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - message
        - kind
        properties:
          message:
            type: string
          kind:
            type: string
            enum:
            - info
      description: A remark for whoever is watching.
    WarningEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - message
        - kind
        properties:
          message:
            type: string
          kind:
            type: string
            enum:
            - warning
      description: Something failed, and the run goes on.
    IterationLimitEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - iterations_used
        - kind
        properties:
          iterations_used:
            type: integer
            format: int32
            minimum: 0
          kind:
            type: string
            enum:
            - iteration_limit
      description: The model still wanted more when `max_iterations` was reached.
    ExecutionErrorEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - error_type
        - message
        - kind
        properties:
          error_type:
            $ref: '#/components/schemas/ErrorType'
          message:
            type: string
          traceback:
            type:
            - string
            - 'null'
          kind:
            type: string
            enum:
            - execution_error
      description: The run failed. `traceback` is the chain of causes.
    ExecutionCompleteEvent:
      allOf:
      - $ref: '#/components/schemas/EventEnvelope'
      - type: object
        required:
        - status
        - stop_reason
        - duration_ms
        - kind
        properties:
          status:
            $ref: '#/components/schemas/RunStatus'
          stop_reason:
            $ref: '#/components/schemas/StopReason'
          duration_ms:
            type: integer
            format: int64
            minimum: 0
          total_tokens:
            type:
            - integer
            - 'null'
            format: int64
            minimum: 0
          cost_usd:
            type:
            - number
            - 'null'
            format: double
          kind:
            type: string
            enum:
            - execution_complete
      description: The last event of every run.
    OpenAiError:
      type: object
      required:
      - error
      properties:
        error:
          type: object
          required:
          - message
          - type
          - param
          - code
          properties:
            message:
              type: string
            type:
              type: string
            param:
              type:
              - string
              - 'null'
            code:
              type: string
  responses:
    Error:
      description: An error
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
      headers:
        Retry-After:
          description: 'On a 429 or 503: the seconds to wait'
          schema:
            type: integer
        WWW-Authenticate:
          description: On a 401
          schema:
            type: string
    OpenAiError:
      description: An error, in OpenAI's shape
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/OpenAiError'
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
      description: 'Send `Authorization: Bearer` and an API key, or an end user''s JWT. Keys come from `RUNWIRE_API_KEY`, which is an admin''s, from `[auth.keys]` in the server''s file, or from `POST /v1/keys`. A caller sees only its owner''s data, a tenant''s admin that tenant''s, and the operator''s admin all. A server without authentication needs no header.'
    ticket:
      type: apiKey
      in: query
      name: ticket
      description: 'For EventSource, which cannot send a header: `?ticket=` with one from `POST /v1/threads/{id}/tickets` reads that thread''s event streams.'
    callback:
      type: apiKey
      in: query
      name: token
      description: Part of the URL in a deferred call's Runwire-Callback header, or in a tool's file argument.
